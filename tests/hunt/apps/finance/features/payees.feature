Feature: Payees

  Background:
    Given I am signed in as the owner

  @id_rename_payee
  Scenario: The water company changes its name
    When I rename the payee "City Water" to "Riverside Water Company"
    Then the payee "Riverside Water Company" has the reference "CW-20417"
    And there is no payee called "City Water"

  @id_payee_in_use
  Scenario: A payee with history is kept
    When I try to delete the payee "Metro Transit"
    Then I am told that the payee is in use
    And "Metro Transit" is still among the payees
