Feature: Finding and reviewing groceries

  @id_search
  Scenario: Search finds products by name, in stock or not
    Given I am a first-time visitor
    When I search for "tomato"
    Then I see "Vine Tomatoes", "Cherry Tomatoes" and "Chopped Tomatoes 400g"
    But "Fresh Basil" is not among the results

  @id_filter_sort
  Scenario: The cheapest bakery items come first
    Given I am on the groceries page
    When I filter the products by the category "Bakery"
    And I sort them by "Price: low to high"
    Then I see 5 products
    And "Butter Croissants" is listed before "Sourdough Loaf"
    And "Celebration Cake" is last in the list

  @id_review
  Scenario: A shopper reviews a loaf
    Given I am signed in as the shopper
    When I review the product "Sourdough Loaf" with the rating "4 stars" and the text "Lovely crust and it keeps well for days"
    Then the review "Lovely crust and it keeps well for days" is listed with a rating of 4
    And it is attributed to "Maya Okafor"
