Feature: My expense claims

  Background:
    Given I am signed in as the employee

  @id_claim_create
  Scenario: Claiming a fare
    When I add an expense claim titled "Coach to Cardiff" with the category "Travel", the amount 23.85 and the date 21 December 2026
    Then the claim "Coach to Cardiff" is listed with the amount £23.85
    And its category is "Travel"
    And its date is 21 December 2026

  @id_claim_correct_amount
  Scenario: Correcting the amount on a draft
    Given I am on the expenses page
    When I change the amount of the claim "Client lunch" to "48.20"
    Then the claim "Client lunch" has the amount £48.20 and the category "Meals"
    And the total claimed is £717.73

  @id_claim_delete
  Scenario: Throwing away a draft
    When I delete the expense claim "USB-C hub"
    Then "USB-C hub" is no longer among my expense claims
    But "USB-C hub cable" is still there

  @id_claim_filter
  Scenario: Seeing what I spent on travel
    When I go to the expenses page
    And I filter the claims by the category "Travel"
    Then I see exactly these claims:
      | Claim                   | Amount |
      | Train to Leeds (return) | £79.15 |
      | Train to Leeds          | £86.40 |
      | Airport taxi            | £31.20 |
    And the total claimed is £196.75
