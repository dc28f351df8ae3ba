Feature: Budgets and settings

  Background:
    Given I am signed in as the owner

  @id_raise_budget
  Scenario: More room for food
    When I set the limit of the "Groceries" budget to $650
    Then the "Groceries" budget has a limit of $650.00
    And it has $527.75 remaining

  @id_negative_budget
  Scenario: A limit cannot be negative
    When I try to change the limit of the budget "Transport" to "-40"
    Then I am told that the limit must be greater than zero
    And the limit of the budget "Transport" is $120.00, even after a reload

  @id_alert_setting
  Scenario: An earlier warning about low balances
    When I open the settings page
    And I change the low balance alert to "300.00"
    Then the low balance alert is 300.00
    And the email summary is still "Weekly"
