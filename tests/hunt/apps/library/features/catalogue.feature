Feature: Finding things in the catalogue
  Anyone can browse the catalogue without a library card.

  @id_search_author
  Scenario: Searching by author
    Given I am a first-time visitor
    When I search the catalogue for "Le Guin"
    Then exactly 3 titles are listed
    And every result mentions "Ursula K. Le Guin"

  @id_filter_format
  Scenario: Narrowing to audiobooks, whether on the shelf or not
    When I filter the catalogue by the format "Audiobook"
    Then every title shown has the format "Audiobook"
    And "The Thursday Murder Club" is among the results

  @id_sort_newest
  Scenario: Recent publications come first
    When I sort the catalogue by "Newest first"
    Then "Dune: Part Two" is first in the list
    And "Piranesi" comes before "Middlemarch"
