Feature: The basket
  Maya starts with five lines in her basket, worth £14.15 before delivery.

  Background:
    Given I am signed in as the shopper

  @id_add_to_basket
  Scenario: Stocking up on milk
    When I add 3 of "Whole Milk 2L" to my basket
    Then my basket holds 3 of "Whole Milk 2L"

  @id_change_quantity
  Scenario: A new quantity reprices the basket
    When I change the quantity of "Bananas" in my basket to 5
    Then the quantity of "Bananas" is 5
    And the subtotal is £17.75

  @id_remove_line
  Scenario: Removing one size keeps the other
    When I remove "Greek Yoghurt 500g" from my basket
    Then "Greek Yoghurt 500g" is no longer in my basket
    But "Greek Yoghurt 150g" is still there

  @id_coupon
  Scenario: A coupon takes ten per cent off the groceries
    Given I am on the basket page
    When I apply the coupon "FRESH10"
    Then the total comes to £16.68

  @id_expired_coupon
  Scenario: Last summer's coupon is turned down
    When I open my basket
    And I try to use the coupon code "SUMMER20"
    Then I am told that the coupon has expired
    And the total is still £18.10

  @id_wishlist_move
  Scenario: Buying something saved for later
    When I move "Wildflower Honey" from my wish list to my basket
    Then "Wildflower Honey" is in my basket
    And my wish list no longer includes "Wildflower Honey"
