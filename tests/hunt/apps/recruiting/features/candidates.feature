Feature: Managing candidates
  Recruiters keep the pipeline up to date.

  Background:
    Given I am signed in as the recruiter

  @id_add_candidate
  Scenario: A new applicant enters the pipeline
    When I add a candidate with:
      | Full name | Noor Haddad            |
      | Email     | noor+jobs@mail.example |
      | Job       | Backend Engineer       |
    Then the candidate "Noor Haddad" has the email "noor+jobs@mail.example"
    And her job is "Backend Engineer"
    And her stage is "Applied"

  @id_move_stage
  Scenario: A candidate passes screening
    When I move the candidate "Daniel Kim" to "Interview"
    Then "Daniel Kim" is in the "Interview" column
    But "Daniela Kim" is still in "Screening"

  @id_edit_phone
  Scenario: Correcting a phone number
    When I change the phone of the candidate "Tomas Novak" to "+420 601 555 0199"
    Then the phone of "Tomas Novak" is "+420 601 555 0199"
    And his source is still "Agency"

  @id_delete_candidate
  Scenario: An applicant asks to be erased
    When I delete the candidate "Maria Santos"
    Then "Maria Santos" is no longer among the candidates
    And "Maria Santos-Lee" is still there

  @id_duplicate_email
  Scenario: The same address cannot be entered twice
    When I try to add a candidate called "Winnie Chen" with the email "wei.chen@mail.example" and the job "Product Designer"
    Then I see an error saying "A candidate with this email already exists"
    And there is no candidate called "Winnie Chen"
    And the candidate "Wei Chen" still has the job "Backend Engineer"

  @id_add_tag
  Scenario: Tagging a candidate
    When I add the tag "Remote" to the candidate "Wei Chen"
    Then "Wei Chen" has the tags "Remote" and "Python"

  @id_rename_tag
  Scenario: A renamed tag stays on its candidates
    When I rename the tag "Relocation" to "Willing to move"
    Then the tags no longer include "Relocation"
    And the candidate "Elena Petrova" has the tag "Willing to move"
    And the tag "Relocation paid" still exists
