Feature: Customer records

  Background:
    Given I am signed in as the manager

  @id_phone
  Scenario: A customer has a new phone number
    When I update the phone number of the customer "Ashby Roofing" to "0113 496 0888"
    Then "Ashby Roofing" has the phone "0113 496 0888"
    And their email is still "paul@ashby.example"

  @id_delete
  Scenario: Removing a duplicate account
    When I delete the customer "Brightside Events (old account)"
    Then "Brightside Events (old account)" is no longer among the customers
    But the customer "Brightside Events" is still there

  @id_search
  Scenario: Finding customers by part of their name
    When I search the customers for "landscap"
    Then I see "Dales Landscaping", "Greenway Landscapes" and "Urban Landscaping"
    And I do not see "Landmark Homes"
