Feature: Bookings
  The hire desk takes, changes and closes bookings. Both the first and the last day are charged.

  Background:
    Given I am signed in as the clerk

  @id_book
  Scenario: Taking a booking over the phone
    When I create a booking with:
      | Customer    | Harlow Builders  |
      | Equipment   | Mini digger 1.5t |
      | Start date  | 14 June 2030     |
      | Return date | 18 June 2030     |
    Then the booking's customer is "Harlow Builders"
    And its start date is 14 June 2030 and its return date is 18 June 2030

  @id_extend
  Scenario: A customer keeps the generator for two more days
    When I change the return date of booking "BK-1042" to 24 May 2030
    Then the booking runs from 20 May 2030 to 24 May 2030
    And its total is £225.00

  @id_cancel
  Scenario: Cancelling one of a customer's two bookings
    When I cancel the booking "BK-1045"
    Then "BK-1045" has the status "Cancelled"
    But booking "BK-1044" is still confirmed

  @id_return
  Scenario: Returned kit goes back into stock
    When I mark booking "BK-1040" as returned
    Then the status of "BK-1040" should be "Returned"
    And the equipment "Plate compactor" should have 7 in stock

  @id_clash
  Scenario: Our only scissor lift cannot be double-booked
    When I try to book the "Scissor lift 8m" for "Fenwick Joinery" from 17 July 2030 to 22 July 2030
    Then I am told that it is not available
    And there is no booking for "Fenwick Joinery"
