Feature: Directory, profile and settings

  Background:
    Given I am signed in as the employee

  @id_people_search
  Scenario: Looking colleagues up by surname
    When I search the people directory for "Patel"
    Then I see "Arjun Patel", "Priya Patel" and "Nina Rao-Patel"
    But I do not see "Priya Patil"

  @id_people_sort
  Scenario: Finding the latest joiners
    Given I am on the people page
    When I sort the people by "Newest first"
    Then "Owen Pritchard" is first in the list
    And "Nina Rao-Patel" is listed before "Helen Marsh"

  @id_profile_mobile
  Scenario: A new mobile number
    When I update my mobile number to "07700 900456"
    Then my profile shows the mobile number "07700 900456"
    And my work phone is still "020 7946 0101"

  @id_notifications_digest
  Scenario: Opting out of the digest only
    When I turn off "Weekly digest" in my notification settings
    Then the "Weekly digest" checkbox is not checked, even after a reload
    And the "Leave request decisions" checkbox is still checked
