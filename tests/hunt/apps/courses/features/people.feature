Feature: People, access and announcements

  @id_announce
  Scenario: An instructor tells one class about a move
    Given I am signed in as the instructor
    When I post an announcement titled "Room change" with the course "Statistics I" and the message "We meet in room C7 from Monday."
    Then the announcement "Room change" is published
    And its course is "Statistics I"
    And it was posted by "Daniel Okafor"

  @id_role
  Scenario: A student becomes a teaching assistant
    Given I am signed in as the admin
    When I change the role of "Sara Lund" to "Teaching assistant"
    Then "Sara Lund" should have the role "Teaching assistant"
    And "Sarah Lund" should still have the role "Student"

  @id_filter
  Scenario: Listing the instructors
    Given I am signed in as the admin
    When I filter the people by the role "Instructor"
    Then I see exactly these people:
      | name           | role       |
      | Daniel Okafor  | Instructor |
      | Peter Quill    | Instructor |
      | Ruth Lindqvist | Instructor |

  @id_gradebook
  Scenario: Students cannot read their classmates' grades
    Given I am signed in as the student
    When I go to "/courses/1/grades"
    Then access is denied
    And I should not see "Maya Patil"

  @id_password
  Scenario: The old password stops working after a change
    Given I am signed in as the student
    When I change my password to "Quiet-harbour-77"
    And I sign out
    And I try to sign in as "maya.patel@larchfield.example" with password "Larch-field-2030"
    Then I see an error saying "Incorrect email or password"
    And I am signed out
