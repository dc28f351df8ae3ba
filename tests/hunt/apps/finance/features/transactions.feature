Feature: Transactions

  Background:
    Given I am signed in as the owner

  @id_add_expense
  Scenario: Recording a purchase
    When I add a transaction with:
      | description | Doormat         |
      | amount      | 23.75           |
      | date        | 2026-12-29      |
      | payee       | Corner Hardware |
      | category    | Household       |
    Then the transaction "Doormat" is listed with the amount $23.75 and the category "Household"
    And its date is 29 December 2026

  @id_recategorise
  Scenario: A book was really a present
    When I change the category of the transaction "Atlas for Grandpa" to "Gifts"
    Then "Atlas for Grandpa" has the category "Gifts"
    And the category of "Road atlas" is still "Entertainment"

  @id_delete_duplicate
  Scenario: Removing a double entry gives the money back
    When I delete the transaction "Pizza night (duplicate)"
    Then "Pizza night (duplicate)" is no longer among the transactions
    But "Pizza night" is still there
    And the account "Joint Checking" has a balance of $4,266.50

  @id_search
  Scenario: Finding everything about the boiler
    When I search the transactions for "boiler"
    Then I see 3 transactions
    And every result mentions "boiler"

  @id_filter_total
  Scenario: What repairs have cost us
    Given I am on the transactions page
    When I filter the transactions by the category "Home Repairs"
    Then the total spent is $1,442.50
    And I do not see "Light bulbs"

  @id_sort_amount
  Scenario: Biggest expenses at the top
    When I go to the transactions page
    And I select "Amount, highest first" from "Sort by"
    Then "Boiler replacement" is first in the list
    And "Boiler service" is listed before "Weekly shop top-up"
