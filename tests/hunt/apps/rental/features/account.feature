Feature: Account settings

  @id_password
  Scenario: A new password works at the next sign-in
    Given I am signed in as the clerk
    When I change my password from "Counter-Green-17" to "Yellow-Dumper-Truck-58"
    And I sign out
    And I sign in as "tom@northgate.example" with password "Yellow-Dumper-Truck-58"
    Then I am signed in as "Tom Reilly"
