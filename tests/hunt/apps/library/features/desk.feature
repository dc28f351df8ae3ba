Feature: The staff desk

  @id_edit_phone
  Scenario: A member has a new phone number
    Given I am signed in as the librarian
    When I change the phone of the member "Jon Petersen" to "01632 960588"
    Then the member "Jon Petersen" has the phone "01632 960588" and the home branch "Northgate"
    And the member "John Peterson" still has the phone "01632 960270"

  @id_copy_repair
  Scenario: A damaged copy comes off the shelf
    Given I am signed in as the librarian
    When I set the status of the copy "WL-2172" to "In repair"
    Then the status of the copy "WL-2172" is "In repair"
    And the catalogue lists "Middlemarch" as "2 of 3 available"

  @id_duplicate_email
  Scenario: Two members cannot share an email address
    Given I am signed in as the librarian
    When I try to register a member called "Ken Tanaka" with the email "aiko.tanaka@example.org"
    Then I see an error saying that the email is already registered
    And there is no member called "Ken Tanaka"

  @id_volunteer_waive
  Scenario: Volunteers may not waive fines
    Given I am signed in as the volunteer
    When I open the member "Aiko Tanaka"
    And I try to waive the fine for "The God of Small Things"
    Then I see the message "Only a librarian can waive a fine"
    And her outstanding balance is still £6.00
