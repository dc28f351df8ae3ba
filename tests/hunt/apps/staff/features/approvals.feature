Feature: Approvals
  Line managers decide on their team's claims and leave, but never on their own.

  Background:
    Given I am signed in as the manager

  @id_leave_approve
  Scenario: Approving one of two requests from the same person
    Given I am on the approvals page
    When I approve the leave request "Cycling tour"
    Then "Cycling tour" is approved
    And "Cycling club weekend" is still pending

  @id_claim_approve
  Scenario: An approved claim records who signed it off
    When I approve Tom Reid's expense claim "Hotel in Manchester"
    Then the claim "Hotel in Manchester" should have the status "Approved"
    And it was approved by "Daniel Okafor"

  @id_claim_reject
  Scenario: Rejecting a claim with an explanation
    When I open the approvals page
    And I reject the claim "Design conference ticket" with the reason "Please book this through the training budget"
    Then the claim is rejected
    And its rejection reason is "Please book this through the training budget"

  @id_claim_self_approval
  Scenario: Managers cannot sign off their own spending
    When I try to approve the expense claim "Roadmap offsite dinner"
    Then I see an error saying "You cannot approve your own claim"
    And the status of "Roadmap offsite dinner" is still "Submitted", even after a reload
