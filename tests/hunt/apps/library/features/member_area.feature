Feature: Reading lists, events and settings

  Background:
    Given I am signed in as the member

  @id_create_list
  Scenario: Starting a private reading list
    When I create a reading list with:
      | name        | Winter evenings                                 |
      | description | Ghost stories & long novels for the dark months |
      | visibility  | Private                                         |
    Then the reading list "Winter evenings" is private
    And its description is "Ghost stories & long novels for the dark months"

  @id_move_title
  Scenario: Moving a title to another list
    When I open the reading list "To read"
    And I move "Small Things Like These" to the list "Book club 2027"
    Then the list "Book club 2027" contains "Small Things Like These"
    And the list "To read" no longer contains "Small Things Like These"

  @id_book_event
  Scenario: Booking a workshop for the family
    When I book 3 places at the event "Family History Workshop"
    Then my bookings show 3 places for "Family History Workshop"
    And that event has 4 places left

  @id_reminder_method
  Scenario: Switching to text reminders
    When I go to the settings page
    And I change my reminder method to "Text message"
    Then my reminder method is "Text message"
    And the "Monthly newsletter" checkbox is still checked
