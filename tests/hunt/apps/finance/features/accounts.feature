Feature: Accounts and transfers

  Background:
    Given I am signed in as the owner

  @id_transfer
  Scenario: Putting money aside for the holiday
    When I transfer $250 from "Joint Checking" to "Holiday Savings"
    Then the balance of "Joint Checking" is $3,970.50
    And "Holiday Savings" has a balance of $1,450.00

  @id_overdraw
  Scenario: A transfer cannot overdraw an account
    When I try to transfer $500 from "Cash Wallet" to "Emergency Fund"
    Then I see an error saying "Insufficient funds"
    And the balance of "Cash Wallet" is still $85.00
    And the balance of "Emergency Fund" is still $8,000.00

  @id_close_account
  Scenario: Closing an old savings pot
    When I close the account "Holiday Savings 2025"
    Then the account "Holiday Savings 2025" is closed
    But the account "Holiday Savings" is still open
