# Each card starts with "- ". Add any fields that you like: layouts/cards.yaml says what is printed where.
# Only name is needed here. In text, **bold**, *italic* and :icon: work; `deckwright icons` lists the icons.
# Put text that holds a colon in "quotes".
# Add `count: 3` for three copies, or `image: art/photo.jpg` for a picture of your own.
- name: Butterfly
  place: meadow
  icon: butterfly
  stars: 2
  text: "Wait until it lands. Score :star: more if you can name **two** of its colours."
  fact: It tastes with its feet.
- name: Wildflower
  place: meadow
  icon: flower
  stars: 1
  text: Count its petals, and leave it where it grows.
  fact: A daisy is dozens of tiny flowers.
- name: Rabbit
  place: meadow
  icon: rabbit
  stars: 4
  text: Stand **very still**. A white tail running away counts too.
  fact: Its teeth never stop growing.
- name: Beetle
  place: woods
  icon: bug-beetle
  stars: 2
  text: Look under a log, then roll it **gently** back.
  fact: Its shell is a pair of wings.
- name: Acorn
  place: woods
  icon: acorn
  stars: 1
  text: Find one with its cap still on. Any nut or cone will do.
  fact: Jays bury thousands each autumn.
- name: Paw Print
  place: woods
  icon: paw-print
  stars: 3
  text: "Mud is best. Score :star: more if it is **not** a dog’s."
  fact: Cats walk with their claws tucked in.
- name: Fish
  place: pond
  icon: fish
  stars: 4
  text: Watch for rings on the water, from a **safe** place on the bank.
  fact: Most fish have no eyelids.
- name: Feather
  place: pond
  icon: feather
  stars: 2
  text: Guess who dropped it, and tell everyone why.
  fact: Ducks oil theirs to keep dry.
- name: Songbird
  place: woods
  icon: bird
  stars: 1
  text: Close your eyes and point to the song. Then look.
  fact: Many sing most at dawn.
- name: The Moon
  place: night
  icon: moon
  stars: 1
  text: "Say whether it is growing or shrinking. By **day** it scores :star: more."
  fact: It always shows us the same side.
- name: A Planet
  place: night
  icon: planet
  stars: 3
  text: Find a bright light that **doesn’t** twinkle.
  fact: Venus is the brightest of them.
- name: Shooting Star
  place: night
  icon: shooting-star
  stars: 5
  text: Lie back and wait. Someone else must see it too.
  fact: Most are as small as a grain of sand.
