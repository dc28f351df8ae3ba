Feature: Enrolments and seats

  @id_enrol
  Scenario: A student takes a free seat
    Given I am signed in as the student
    When I enrol in the course "Statistics II"
    Then "Statistics II" is listed among my courses with the status "Enrolled"
    And the course "Statistics II" has 3 seats left

  @id_waitlist
  Scenario: A full course puts a student at the back of the queue
    Given I am signed in as the student
    When I open the course "Ceramics"
    And I join the waiting list
    Then my position is 3
    And the number of enrolled students is still 4

  @id_promote
  Scenario: A freed seat goes to the first in line
    Given I am signed in as the admin
    When I remove the student "Tom Reid" from the course "Ceramics"
    Then "Nina Berg" has the status "Enrolled" on the roster
    But the status of "Omar Haddad" is still "Waiting"

  @id_capacity
  Scenario: More seats are added to a course
    Given I am signed in as the admin
    When I change the capacity of the course "Web Design" to 12
    Then its capacity is 12
    And it has 7 seats left
    And its instructor is still "Peter Quill"

  @id_shrink
  Scenario: A course cannot be made smaller than its class
    Given I am signed in as the admin
    When I try to set the capacity of the course "Web Design" to 3
    Then I see an error saying "Capacity cannot be lower than the number of enrolled students"
    And the course "Web Design" still has the capacity 10

  @id_archive
  Scenario: An archived course leaves the students' catalogue
    Given I am signed in as the admin
    When I archive the course "Web Design"
    And the student goes to the courses page
    Then the course "Web Design" is no longer listed
    But "Web Design (Evening)" is still there
