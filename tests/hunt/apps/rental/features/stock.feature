Feature: Equipment and stock

  Background:
    Given I am signed in as the manager

  @id_count
  Scenario: Correcting a count after the stocktake
    When I set the York stock of the equipment "Fence panel" to 74
    Then its York stock is 74
    And "Fence panel" shows 194 in stock

  @id_transfer
  Scenario: Moving generators between depots
    Given I am on the equipment page
    When I open "Generator 3kVA"
    And I transfer 2 from "Leeds" to "York"
    Then the Leeds stock is 4 and the York stock is 4

  @id_sort
  Scenario: Cheapest equipment first
    When I go to the equipment page
    And I sort the list by daily rate, lowest first
    Then "Fence panel foot" is first in the list
    And "Cement mixer" is listed before "Dehumidifier"
    And "Dehumidifier" comes before "Mini digger 1.5t" and "Scissor lift 8m"
