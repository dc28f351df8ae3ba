Feature: Recurring payments

  Background:
    Given I am signed in as the owner

  @id_pause
  Scenario: Taking a break from one subscription
    When I pause the recurring payment "Streamly Music"
    Then "Streamly Music" is paused
    And "Streamly Family" is still active
    And the monthly total comes to $170.99

  @id_next_date
  Scenario: Putting off the gym until spring
    When I change the next payment of the recurring payment "Gym membership" to 23 April 2027
    Then the next payment of "Gym membership" is on 23 April 2027
    And its status is still "Paused"
