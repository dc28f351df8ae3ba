Feature: Finding candidates

  Background:
    Given I am signed in as the recruiter

  @id_search
  Scenario: Searching by surname
    Given I am on the candidates page
    When I search for "Anderson"
    Then I see "John Anderson" and "Grace Anderson"
    But I should not see "Jon Andersen"

  @id_filter_job
  Scenario: The board for one job
    When I filter the pipeline by the job "Backend Engineer"
    Then I see "Daniel Kim", "Daniela Kim", "Thomas Nowak" and "Wei Chen"
    And I do not see "Tomas Novak"

  @id_sort_salary
  Scenario: Highest expectations first
    When I go to the candidates page
    And I select "Expected salary (high to low)" from "Sort by"
    Then "Priya Nair" is first in the list
    And "Tomas Novak" is listed before "Jon Andersen"
