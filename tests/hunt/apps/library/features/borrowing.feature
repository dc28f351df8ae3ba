Feature: Holds, loans and fines

  Background:
    Given I am signed in as the member

  @id_place_hold
  Scenario: Reserving a book at another branch
    When I place a hold on "Wolf Hall" with the pickup branch "Northgate"
    Then my holds include "Wolf Hall" with the pickup branch "Northgate"

  @id_cancel_hold
  Scenario: Cancelling one hold leaves the others
    When I cancel my hold on "Dune"
    Then "Dune" is no longer among my holds
    But "Dune Messiah" and "Dune: Part Two" are still there

  @id_renew_loan
  Scenario: A renewal adds three weeks
    When I renew my loan of "The Salt Path"
    Then "The Salt Path" is due on 15 February 2027
    And it has 1 renewal left

  @id_renew_refused
  Scenario: A reserved book cannot be renewed
    When I try to renew the loan "Klara and the Sun"
    Then I am told that another member is waiting for it
    And the loan "Klara and the Sun" is still due on 14 January 2027

  @id_pay_fine
  Scenario: Paying one of several fines
    Given I am on the fines page
    When I pay the fine for "Wolf Hall"
    Then the fine for "Wolf Hall" is marked "Paid"
    And my outstanding balance is £4.70
