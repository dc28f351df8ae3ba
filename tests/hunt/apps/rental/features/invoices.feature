Feature: Invoices

  @id_line
  Scenario: Charging for transport on a draft invoice
    Given I am signed in as the manager
    When I add a line to invoice "INV-2011" with the description "Delivery and collection", the quantity 2 and the unit price 35.00
    Then the invoice has a line "Delivery and collection"
    And the invoice total comes to £324.00

  @id_pay
  Scenario: A part payment leaves a balance
    Given I am signed in as the manager
    When I record a payment of £250.50 against invoice "INV-2007"
    Then the balance due is £469.50
    And the invoice is marked "Part paid"

  @id_filter
  Scenario: Who needs chasing
    Given I am signed in as the manager
    When I filter the invoices by the status "Overdue"
    Then I see exactly these invoices:
      | Number   | Customer         | Balance due |
      | INV-2009 | Whitby Marine    | £108.00     |
      | INV-2006 | Moss & Daughters | £168.00     |
      | INV-2002 | Ashby Roofing    | £64.80      |

  @id_void
  Scenario: Only managers may void an invoice
    Given I am signed in as the clerk
    When I try to void the invoice "INV-2010"
    Then I am told that I don't have permission
    And invoice "INV-2010" still has the status "Sent"
