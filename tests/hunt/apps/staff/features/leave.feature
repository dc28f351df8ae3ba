Feature: My leave
  Staff book their own time off and can see what they have left.

  Background:
    Given I am signed in as the employee

  @id_leave_request
  Scenario: Asking for study leave
    When I create a leave request with:
      | Leave type | Study leave       |
      | First day  | 14 June 2027      |
      | Last day   | 16 June 2027      |
      | Reason     | Statistics course |
    Then "Statistics course" is listed with the leave type "Study leave" and the status "Pending"
    And its last day is 16 June 2027

  @id_leave_cancel
  Scenario: Cancelling gives the days back
    When I cancel my "Summer holiday" leave request
    Then the status of "Summer holiday" is "Cancelled"
    And my annual leave remaining is 20 days

  @id_leave_extend
  Scenario: Extending a request over a weekend
    When I change the last day of the leave request "House move" to 27 April 2027
    Then "House move" has 5 working days
    And its first day is still 21 April 2027

  @id_leave_reversed_dates
  Scenario: A request cannot end before it starts
    When I try to request leave with the reason "Autumn break", the first day "2027-10-22" and the last day "2027-10-18"
    Then I am told that the last day cannot be before the first day
    And there is no leave request called "Autumn break"
