Feature: Orders

  Background:
    Given I am signed in as the shopper

  @id_checkout
  Scenario: Having the shopping sent to the office
    When I check out with the delivery address "Work"
    Then I get an order number
    And the order's delivery address is "2 Temple Quay, Bristol, BS1 6DZ"
    And the order total is £18.10
    And my basket is empty

  @id_cancel_order
  Scenario: Cancelling one of two open orders
    When I cancel the order "LL-1034"
    Then my order history shows "LL-1034" as "Cancelled"
    And the order "LL-1043" is still "Confirmed"

  @id_cancel_dispatched
  Scenario: It is too late to cancel once the van has left
    When I try to cancel the order "LL-1029"
    Then I am told that it cannot be cancelled
    And the status of the order "LL-1029" is "Dispatched"

  @id_reschedule
  Scenario: Putting off a delivery
    When I change the delivery date of the order "LL-1043" to 21 June 2030
    Then its delivery date is 21 June 2030
    And its delivery slot is still "Morning"
