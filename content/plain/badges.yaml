# yaml-language-server: $schema=../../schemas/deck.schema.json
# A second deck, in another size, drawn by the built-in layout.
- {name: Sharp Eyes, text: You spotted the first card of the walk., back: Badge}
- {name: Quiet Feet, text: You got closest to an animal without scaring it., back: Badge}
- {name: Tidy Trail, text: You carried home the most litter., back: Badge}
- {name: Trail Leader, text: You scored the most stars. Choose the next walk!, back: Badge}
