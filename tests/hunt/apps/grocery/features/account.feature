Feature: Addresses and preferences

  Background:
    Given I am signed in as the shopper

  @id_add_address
  Scenario: Saving a relative's address
    When I add an address with:
      | label    | Mum             |
      | street   | 8 Orchard Close |
      | town     | Frome           |
      | postcode | BA11 2QR        |
    Then the address "Mum" is listed with the town "Frome" and the postcode "BA11 2QR"
    And my other addresses are untouched

  @id_default_address
  Scenario: Switching the default address
    When I make "Work" my default address
    Then the address "Work" is marked as "Default"
    And "Home" is no longer the default

  @id_preferences
  Scenario: No swaps and no marketing
    Given I am on the preferences page
    When I set my substitutions to "No substitutions" and turn off "Weekly offers email"
    Then my substitutions preference is "No substitutions"
    And "Weekly offers email" is switched off
    But the "Delivery text alerts" checkbox is still checked
