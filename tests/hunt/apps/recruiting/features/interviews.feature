Feature: Interviews

  @id_schedule_interview
  Scenario: Booking an interview
    Given I am signed in as the recruiter
    When I schedule an interview with:
      | Candidate   | Elena Petrova |
      | Date        | 2030-03-22    |
      | Time        | 14:00         |
      | Interviewer | Ian Brandt    |
    Then the interview for "Elena Petrova" is on 22 March 2030
    And its time is "14:00"
    And its interviewer is "Ian Brandt"

  @id_add_note
  Scenario: An interviewer leaves feedback
    Given I am signed in as the interviewer
    When I add the note "Strong system design round, but I would not hire above level 4" to the candidate "Priya Nair"
    Then the candidate "Priya Nair" has the note "Strong system design round, but I would not hire above level 4"
    And the note is attributed to "Ian Brandt"

  @id_interviewer_cannot_delete
  Scenario: Interviewers may not remove candidates
    Given I am signed in as the interviewer
    When I try to delete the candidate "Amara Diallo"
    Then I am told that I don't have permission
    And the stage of "Amara Diallo" is still "Offer"
