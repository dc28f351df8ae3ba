Feature: Assignments and grades
  The college writes dates as day/month/year.

  Background:
    Given I am signed in as the instructor

  @id_create
  Scenario: Setting a new assignment
    When I create an assignment with:
      | title    | Regression report |
      | course   | Statistics I      |
      | due date | 05/03/2030        |
    Then the assignment "Regression report" is due on 5 March 2030
    And its course is "Statistics I"

  @id_extend
  Scenario: Bringing a deadline forward
    When I change the due date of the assignment "Final essay" to "06/12/2030"
    Then "Final essay" is listed with the due date 06/12/2030
    And it is still worth 100 points

  @id_delete
  Scenario: Dropping an assignment
    When I delete the assignment "Essay draft"
    And I open the course "Academic Writing"
    Then the number of assignments is 2
    And the assignment "Essay draft" is gone
    But the assignment "Essay draft 2" still exists

  @id_sort
  Scenario: Seeing what is due soonest
    When I sort the assignments by due date
    Then "Glaze journal" is first in the list
    And "Portfolio site" is listed before "Final essay"

  @id_grade
  Scenario: A re-marked paper moves the class average
    When I open the grades of the course "Statistics I"
    And I change the grade of "Maya Patil" to 76
    Then "Maya Patil" has the grade 76
    And the class average is 76.0
