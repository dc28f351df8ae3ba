Feature: Jobs and settings

  Background:
    Given I am signed in as the recruiter

  @id_close_job
  Scenario: Closing a job
    When I close the job "Data Analyst"
    Then the status of the job "Data Analyst" is "Closed"
    And the job "Data Analyst Intern" is still open

  @id_openings_total
  Scenario: More headcount is approved
    When I set the openings of the job "Product Designer" to 3
    Then the job "Product Designer" has 3 openings
    And the total open positions is 11

  @id_digest_off
  Scenario: Fewer emails
    When I go to the settings page
    And I turn off "Daily digest"
    Then "Daily digest" is switched off, even after a reload
    And "Interview reminders" is still on
