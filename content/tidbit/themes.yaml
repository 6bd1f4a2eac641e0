# yaml-language-server: $schema=../../schemas/themes.schema.json
# The word lists are model-written. They are what the solver knows; at the table any word on the theme counts.
- name: Animals
  hint: Anything that walks, crawls, hops or climbs
  icon: paw-print
  words: [aardvark, alligator, alpaca, anaconda, ant, anteater, antelope, ape, armadillo, baboon, badger, bat,
    beagle, bear, beaver, beetle, bird, bison, boar, bobcat, buffalo, bull, bulldog, bullfrog, bunny, calf,
    camel, caribou, cat, caterpillar, centipede, chameleon, cheetah, chicken, chimpanzee, chinchilla,
    chipmunk, cobra, cockroach, collie, cougar, cow, coyote, crab, crocodile, cub, dachshund, dalmatian, deer,
    dingo, dog, dolphin, donkey, duck, eagle, elephant, elk, emu, fawn, ferret, fish, flamingo, fox, frog,
    gazelle, gecko, gerbil, giraffe, goat, goose, gopher, gorilla, grasshopper, greyhound, grizzly, groundhog,
    guinea pig, hamster, hare, hedgehog, hippopotamus, horse, hyena, iguana, jackal, jackrabbit, jaguar,
    kangaroo, kitten, koala, lamb, lemur, leopard, lion, lizard, llama, lobster, lynx, meerkat, mink, mole,
    mongoose, monkey, moose, mouse, mule, muskrat, newt, ocelot, octopus, opossum, orangutan, ostrich, otter,
    owl, ox, panda, panther, parrot, peacock, penguin, pig, piglet, platypus, polar bear, pony, poodle,
    porcupine, prairie dog, puma, puppy, python, rabbit, raccoon, rat, rattlesnake, reindeer, rhinoceros,
    salamander, scorpion, seal, shark, sheep, shrew, skunk, sloth, snail, snake, spider, squirrel, swan,
    tarantula, terrier, tiger, toad, tortoise, toucan, turkey, turtle, viper, wallaby, walrus, warthog,
    weasel, whale, wildcat, wildebeest, wolf, wolverine, wombat, woodchuck, worm, yak, zebra]
- name: Things with Wings
  hint: Birds, bugs and anything else that flaps or flies
  icon: bird
  words: [aircraft, airliner, airplane, albatross, angel, bald eagle, barn owl, bat, bee, beetle, biplane,
    bird, blackbird, bluebird, blue jay, bug, bumblebee, butterfly, buzzard, canary, cardinal, cherub, chick,
    chickadee, chicken, cicada, cockatiel, cockatoo, cockroach, condor, crane, cricket, crow, cuckoo, cupid,
    dodo, dove, dragon, dragonfly, drone, duck, duckling, eagle, eaglet, egret, emu, fairy, falcon,
    fighter jet, finch, firefly, flamingo, fly, fowl, fruit bat, fruit fly, gander, gargoyle, glider, gnat,
    goldfinch, goose, gosling, grasshopper, griffin, grouse, gull, hang glider, hawk, hen, heron, honeybee,
    hornet, horsefly, housefly, hummingbird, insect, jay, jet, jumbo jet, june bug, katydid, kingfisher, kiwi,
    kookaburra, ladybug, lark, lightning bug, locust, loon, lovebird, macaw, magpie, mallard, mayfly,
    meadowlark, mockingbird, monarch, mosquito, moth, nightingale, oriole, osprey, ostrich, owl,
    paper airplane, parakeet, parrot, partridge, peacock, Pegasus, pelican, penguin, pheasant, phoenix,
    pigeon, pixie, plane, poultry, praying mantis, pterodactyl, puffin, quail, queen bee, raven, roadrunner,
    robin, rooster, sandpiper, seabird, seagull, seaplane, skylark, snowy owl, songbird, space shuttle,
    sparrow, starling, stinkbug, stork, swallow, swallowtail, swan, swift, termite, tern, thrush, tooth fairy,
    toucan, turkey, turtledove, vampire bat, vulture, warbler, wasp, waterfowl, whippoorwill, woodpecker,
    wren, yellow jacket]
- name: Under the Sea
  hint: What swims, sinks or grows beneath the waves
  icon: fish
  words: [abalone, abyss, algae, anchor, anchovy, anemone, angelfish, anglerfish, aquatic, Atlantis, barnacle,
    barracuda, bass, beluga, blowfish, blowhole, blubber, blue whale, bubble, catfish, cave, clam, claw,
    clownfish, cod, conch, coral, coral reef, crab, crustacean, current, cuttlefish, depth, dive, diver,
    dolphin, dorsal fin, eel, fin, fish, flipper, flounder, flying fish, giant squid, gill, great white,
    grouper, haddock, halibut, hammerhead, hermit crab, herring, horseshoe crab, humpback, jellyfish, kelp,
    killer whale, king crab, kraken, krill, lionfish, lobster, mackerel, manatee, manta ray, marine, marlin,
    mermaid, merman, mollusk, moray, mussel, narwhal, nautilus, ocean, octopus, orca, otter, oxygen tank,
    oyster, parrotfish, pearl, penguin, periscope, pincer, plankton, pod, porpoise, prawn, puffer fish, ray,
    reef, rock, sailfish, salmon, salt, salt water, sand, sandbar, sand dollar, sardine, scale, scallop,
    school, scuba, seabed, sea cucumber, seafloor, seagrass, seahorse, seal, sea lion, sea monster,
    sea serpent, seashell, sea slug, sea snake, sea turtle, sea urchin, seawater, seaweed, shark, shell,
    shellfish, shipwreck, shrimp, skate, snail, snapper, snorkel, sole, sonar, sponge, squid, starfish,
    stingray, sturgeon, submarine, sunfish, swim, swimmer, swordfish, tail, tentacle, tide, tiger shark,
    treasure, trench, tuna, turtle, undertow, underwater, urchin, walrus, wet suit, whale, whale shark,
    whirlpool, wreck]
- name: Geography
  hint: Countries, cities, rivers and shapes of the land
  icon: globe-hemisphere-west
  words: [Africa, Alabama, Alaska, Alps, Amazon, America, Andes, Antarctica, Arctic, Argentina, Arizona, Asia,
    Athens, Atlantic, atlas, Australia, Austria, bay, beach, Beijing, Belgium, Berlin, border, Boston, Brazil,
    Cairo, California, Canada, canal, canyon, cape, capital, Caribbean, cave, Chicago, Chile, China, city,
    cliff, coast, Colombia, Colorado, compass, continent, country, county, creek, Cuba, delta, Denmark,
    desert, dune, east, Egypt, England, equator, Ethiopia, Europe, Everest, Finland, fjord, Florida, forest,
    France, Georgia, Germany, geyser, glacier, globe, gorge, Greece, Greenland, gulf, harbor, Hawaii,
    hemisphere, hill, Himalayas, Hungary, Iceland, India, Indonesia, Iraq, Ireland, island, Israel, Italy,
    Jamaica, Japan, jungle, Kansas, Kentucky, Kenya, Korea, lagoon, lake, latitude, London, longitude,
    Madagascar, map, marsh, Mediterranean, mesa, Mexico, Michigan, Mississippi, Montana, Morocco, Moscow,
    mountain, nation, Netherlands, Nevada, New Jersey, New York, New Zealand, Nigeria, Nile, north, Norway,
    oasis, ocean, Ohio, Oregon, Pacific, Pakistan, Paris, peak, peninsula, Pennsylvania, Peru, Philippines,
    plain, plateau, Poland, Portugal, prairie, province, Quebec, rain forest, region, ridge, river, Rome,
    Russia, Sahara, savanna, Scotland, sea, south, Spain, state, strait, stream, swamp, Sweden, Switzerland,
    Sydney, territory, Texas, Thailand, Tokyo, town, tropics, tundra, Turkey, Ukraine, Utah, valley,
    Venezuela, Vietnam, village, Virginia, volcano, Washington, waterfall, west, Wyoming, Zimbabwe]
- name: Fruits and Veggies
  hint: "Pick it, peel it, crunch it: nuts and herbs too"
  icon: carrot
  words: [acorn squash, almond, apple, apricot, artichoke, arugula, asparagus, avocado, banana, basil,
    bay leaf, bean, bean sprout, beet, bell pepper, berry, black bean, blackberry, blueberry, bok choy,
    boysenberry, Brazil nut, broccoli, brussels sprout, butternut, cabbage, cantaloupe, carrot, cashew,
    cauliflower, cayenne, celery, chard, cherry, cherry tomato, chestnut, chickpea, chili, chive, cilantro,
    citrus, clementine, coconut, collard, coriander, corn, crab apple, cranberry, cucumber, currant, date,
    dill, dragon fruit, edamame, eggplant, elderberry, endive, fennel, fig, garlic, ginger, gooseberry, gourd,
    grape, grapefruit, green bean, green onion, greens, guava, habanero, hazelnut, honeydew, horseradish,
    huckleberry, iceberg lettuce, jackfruit, jalapeno, kale, key lime, kidney bean, kiwi, kumquat, leek,
    legume, lemon, lentil, lettuce, lima bean, lime, lychee, macadamia, maize, mandarin, mango, melon, mint,
    mulberry, mushroom, nectarine, okra, olive, onion, orange, oregano, papaya, parsley, parsnip,
    passion fruit, pea, peach, peanut, pear, pecan, pepper, peppermint, persimmon, pickle, pineapple,
    pine nut, pinto bean, pistachio, plantain, plum, pomegranate, potato, prune, pumpkin, quince, radish,
    raisin, raspberry, rhubarb, romaine, rosemary, rutabaga, sage, scallion, shallot, snap pea, snow pea,
    soybean, spearmint, spinach, split pea, sprout, spud, squash, star fruit, strawberry, string bean,
    sweet corn, sweet potato, tangerine, thyme, tomatillo, tomato, turnip, walnut, water chestnut, watercress,
    watermelon, yam, zucchini]
- name: Sweet Treats
  hint: Desserts, candy and all the toppings
  icon: ice-cream
  words: [angel food, apple pie, applesauce, baklava, banana bread, banana split, birthday cake, biscotti,
    bonbon, brittle, brownie, bubble gum, bun, buttercream, butter pecan, butterscotch, cake, candy,
    candy apple, candy bar, candy cane, candy corn, cannoli, caramel, carrot cake, cheesecake, cherry,
    cherry pie, chocolate, chocolate chip, churro, cider, cinnamon, cinnamon roll, cobbler, cocoa, coconut,
    coffee cake, cone, confection, cookie, cotton candy, cream, cream puff, crepe, crisp, croissant, cruller,
    crumble, cupcake, custard, danish, dessert, doughnut, dumpling, eclair, eggnog, flan, float, fondue,
    fortune cookie, French toast, fritter, frosting, fruitcake, fruit salad, fudge, funnel cake, gelatin,
    gelato, gingerbread, gingersnap, glaze, gum, gumball, gumdrop, gummy bear, honey, honeycomb,
    hot chocolate, ice cream, ice pop, icing, jam, jawbreaker, jelly, jellybean, jelly roll, kettle corn,
    ladyfinger, layer cake, lemonade, lemon drop, licorice, lollipop, macaroon, maple syrup, marmalade,
    marshmallow, marzipan, meringue, milkshake, mint, molasses, mousse, muffin, nougat, pancake, parfait,
    pastry, peanut brittle, pecan pie, peppermint, pie, popcorn, pound cake, praline, pudding, pumpkin pie,
    punch, red velvet, rice pudding, rock candy, rocky road, root beer, scone, scoop, shake, sherbet,
    shortbread, shortcake, slush, smoothie, s'more, snickerdoodle, snow cone, soda, soft serve, sorbet,
    souffle, sponge cake, sprinkles, strawberry, strudel, sugar, sugarplum, sundae, syrup, taffy, tapioca,
    tart, tiramisu, toffee, topping, torte, trifle, truffle, turnover, vanilla, wafer, waffle, whipped cream,
    yogurt]
- name: What's for Dinner?
  hint: Dishes, sides and sauces that make a meal
  icon: bowl-steam
  words: [appetizer, asparagus, bacon, bagel, baguette, baked beans, barbecue, beef, biscuit, bisque, bologna,
    bratwurst, bread, breadstick, brisket, broccoli, broth, burger, burrito, butter, calzone, carrot,
    casserole, cheddar, cheese, cheeseburger, chicken, chili, chop, chowder, chow mein, coleslaw, corn,
    cornbread, corn dog, couscous, crab, crouton, curry, cutlet, dressing, drumstick, dumpling, egg, egg roll,
    enchilada, entree, fajita, falafel, fettuccine, fillet, fish, fish stick, fried rice, fries, garlic bread,
    goulash, gravy, green beans, grits, guacamole, gumbo, gyro, ham, hamburger, hash, hot dog, hummus,
    jambalaya, kebab, ketchup, lamb, lasagna, leftovers, lentils, linguine, liver, lobster, macaroni,
    mashed potatoes, mayonnaise, meat, meatball, meatloaf, minestrone, mozzarella, mushroom, mustard, nachos,
    noodle, nugget, omelet, onion ring, paella, parmesan, pasta, pastrami, peas, pepperoni, pesto, pickle,
    pita, pizza, pork, pork chop, potato, potpie, pot roast, quesadilla, quiche, quinoa, ramen, ravioli,
    relish, ribs, rice, risotto, roast, roll, salad, salami, salmon, salsa, sandwich, sauce, sauerkraut,
    sausage, seafood, shrimp, sirloin, sloppy joe, soup, sour cream, soy sauce, spaghetti, spinach, squash,
    steak, stew, stir-fry, stuffing, sushi, sweet potato, taco, tamale, tempura, teriyaki, toast, tofu,
    tortellini, tortilla, trout, tuna, turkey, veal, vegetable, venison, vinegar, wonton, wrap, zucchini]
- name: In the Kitchen
  hint: Pots, pantry staples and things a cook does
  icon: cooking-pot
  words: [apron, bake, baking soda, baste, batter, beat, beater, blend, blender, boil, bottle, bowl, bread,
    breadbox, broil, broiler, broom, burner, butter, cabinet, can, canister, can opener, carton, carve,
    casserole, cereal, chef, chop, chopsticks, cinnamon, cleaver, coffeepot, colander, cook, cookbook,
    cookie cutter, cookie jar, cookie sheet, counter, cup, cupboard, cutlery, cutting board, defrost,
    detergent, dice, dish, dishcloth, dishpan, dishwasher, dough, drain, drawer, egg, eggbeater, faucet,
    flour, foil, fork, freezer, fridge, fry, frying pan, funnel, garbage, glass, grate, grater, griddle,
    grill, grinder, honey, ice cube, ingredient, jar, jug, juicer, kettle, knead, knife, ladle, leftovers,
    lid, marinate, mash, masher, measure, measuring cup, microwave, milk, mince, mix, mixer, mixing bowl, mop,
    mug, napkin, nutcracker, nutmeg, oil, oven, oven mitt, pan, pantry, paper towel, peel, peeler, pepper,
    pitcher, place mat, plate, platter, poach, pot, potholder, pour, range, recipe, refrigerator, rice, rinse,
    roast, rolling pin, salt, saltshaker, saucepan, saucer, saute, scale, scoop, scramble, shelf, sieve, sift,
    silverware, simmer, sink, sizzle, skewer, skillet, slice, soap, spatula, spice, sponge, spoon, squeeze,
    steam, stir, stool, stove, strainer, sugar, table, tablespoon, teacup, teakettle, teapot, teaspoon,
    thermometer, timer, toaster, tongs, toothpick, towel, tray, utensil, vinegar, waffle iron, wax paper,
    whisk, wok, yeast]
- name: Sports
  hint: Games, gear and the people who play
  icon: soccer-ball
  words: [archery, arena, athlete, badminton, ball, base, baseball, basket, basketball, bat, batter, bicycle,
    bleachers, bobsled, bowling, boxing, bunt, canoeing, captain, catch, catcher, champion, cheerleader,
    cleats, coach, court, cricket, croquet, curling, cycling, dart, defense, discus, diving, dodgeball,
    dribble, dugout, dunk, end zone, exercise, fan, fencing, field, finish line, football, foul, fumble, game,
    glove, goal, goalie, golf, gym, gymnastics, halftime, handball, helmet, hiking, hockey, home run, hoop,
    huddle, hurdle, inning, javelin, jersey, jockey, jogging, judo, jump, karate, kayaking, kick, kickball,
    kickoff, kung fu, lacrosse, lap, league, linebacker, long jump, marathon, mascot, match, medal, mitt, net,
    offense, outfield, overtime, paddle, pass, penalty, pickleball, pitch, pitcher, player, playoff, point,
    pole vault, polo, practice, puck, punt, putt, quarterback, race, racket, racquetball, rebound, record,
    referee, relay, rink, rival, rodeo, rowing, rugby, runner, sailing, score, scoreboard, serve, shortstop,
    shot put, skateboard, skating, skiing, slalom, snowboard, soccer, softball, somersault, sprint, squash,
    stadium, strike, sumo, surfing, swimming, tackle, tae kwon do, team, teammate, tennis, throw, timeout,
    touchdown, tournament, track, trampoline, triathlon, trophy, umpire, uniform, victory, volleyball,
    water polo, weightlifting, whistle, winner, workout, wrestling, yoga]
- name: Jobs
  hint: What do you want to be when you grow up?
  icon: briefcase
  words: [accountant, acrobat, actor, archaeologist, architect, artist, astronaut, astronomer, athlete,
    attorney, author, babysitter, baker, banker, barber, beekeeper, biologist, blacksmith, bodyguard,
    bookkeeper, bricklayer, builder, bus driver, butcher, butler, captain, carpenter, cartoonist, cashier,
    caterer, chauffeur, chef, chemist, clerk, clown, coach, comedian, composer, conductor, cook, counselor,
    cowboy, custodian, dancer, dentist, designer, detective, director, diver, doctor, driver, editor,
    electrician, engineer, executive, explorer, exterminator, farmer, firefighter, fisherman,
    flight attendant, florist, forester, gardener, geologist, governor, grocer, guard, guide, hairdresser,
    historian, housekeeper, illustrator, inspector, instructor, interpreter, inventor, janitor, jeweler,
    jockey, journalist, judge, juggler, landscaper, lawyer, librarian, lifeguard, locksmith, logger,
    lumberjack, magician, maid, mail carrier, manager, mason, mathematician, mayor, mechanic, merchant,
    meteorologist, midwife, miner, minister, model, mover, musician, nanny, nurse, optometrist, painter,
    paramedic, pediatrician, pharmacist, photographer, physician, pianist, pilot, plumber, poet,
    police officer, politician, porter, potter, president, priest, principal, professor, programmer,
    psychologist, publisher, rabbi, rancher, ranger, receptionist, referee, reporter, roofer, sailor,
    salesperson, scientist, sculptor, secretary, senator, shepherd, sheriff, shopkeeper, singer, soldier, spy,
    surgeon, tailor, taxi driver, teacher, technician, teller, therapist, trainer, translator, trucker, tutor,
    umpire, usher, veterinarian, waiter, waitress, weaver, welder, writer, zookeeper, zoologist]
- name: Music
  hint: Instruments, styles and sounds you can hum
  icon: music-notes
  words: [accordion, album, alto, amplifier, anthem, bagpipes, ballad, band, banjo, baritone, bass, bassoon,
    baton, beat, bell, bluegrass, blues, bongo, bow, brass, bugle, carol, castanets, cello, chant, chime,
    choir, chord, chorus, clarinet, classical, clef, composer, concert, conductor, country, cowbell,
    crescendo, cymbal, dance, disco, drum, drummer, drumstick, duet, encore, ensemble, fanfare, fiddle, flat,
    flute, folk, French horn, glockenspiel, gong, gospel, guitar, guitarist, harmonica, harmony, harp,
    harpsichord, headphones, hip-hop, horn, hum, hymn, instrument, jazz, jingle, jukebox, karaoke, kazoo, key,
    keyboard, lullaby, lute, lyrics, maestro, major, mandolin, maraca, march, measure, melody, metronome,
    microphone, minor, musical, musician, note, oboe, octave, opera, orchestra, organ, overture, percussion,
    pianist, piano, piccolo, pitch, playlist, polka, pop, quartet, radio, rap, recital, record, recorder,
    reed, refrain, reggae, rehearsal, rest, rhythm, rock, salsa, saxophone, scale, serenade, sharp, sing,
    singer, solo, sonata, song, songwriter, soprano, soundtrack, speaker, staff, stereo, string, strum,
    symphony, synthesizer, tambourine, tango, tempo, tenor, tone, treble, triangle, trio, trombone, trumpet,
    tuba, tune, ukulele, verse, viola, violin, violinist, vocal, voice, volume, waltz, whistle, woodwind,
    xylophone, yodel, zither]
- name: Space
  hint: Planets, rockets and all that's out there
  icon: planet
  words: [airlock, alien, Andromeda, Aquarius, Aries, asteroid, astronaut, astronomer, astronomy, atmosphere,
    aurora, axis, big bang, Big Dipper, black hole, blastoff, booster, Capricorn, capsule, celestial, cluster,
    comet, commander, constellation, corona, cosmic, cosmonaut, cosmos, countdown, crater, crescent, crew,
    dark matter, docking, dust, dwarf planet, Earth, eclipse, equinox, exoplanet, explore, extraterrestrial,
    flare, flying saucer, fuel, full moon, galactic, galaxy, gas giant, Gemini, gravity, half-moon,
    heat shield, helium, helmet, hydrogen, infinity, interstellar, Jupiter, lander, landing, launch,
    launchpad, Leo, Libra, liftoff, light-year, Little Dipper, lunar, Mars, Martian, Mercury, meteor,
    meteorite, meteor shower, Milky Way, mission, module, moon, moonbeam, moonlight, moonwalk, nebula,
    Neptune, new moon, night sky, North Star, nova, observatory, orbit, orbiter, Orion, outer space, oxygen,
    ozone, payload, phase, Pisces, planet, planetarium, Pluto, Polaris, probe, pulsar, quasar, radiation,
    red giant, reentry, revolve, ring, robot, rocket, rotate, rover, Sagittarius, satellite, Saturn, Scorpio,
    shooting star, shuttle, sky, solar, solar panel, solar system, solstice, spacecraft, spaceship,
    space station, spacesuit, spacewalk, sphere, splashdown, star, stardust, stargazer, starlight, starship,
    stellar, sun, sunlight, sunspot, supernova, Taurus, telescope, thruster, twinkle, universe, Uranus,
    vacuum, Venus, Virgo, voyage, waning, waxing, weightless, white dwarf, world, wormhole, zero gravity,
    zodiac]
- name: At School
  hint: Subjects, supplies and life between the bells
  icon: backpack
  words: [absent, addition, algebra, alphabet, answer, art, assembly, assignment, atlas, attendance,
    auditorium, backpack, band, bell, binder, biology, blackboard, book, bookshelf, bus, cafeteria,
    calculator, calendar, chair, chalk, chalkboard, chapter, chemistry, choir, class, classmate, classroom,
    clock, club, coach, compass, computer, counselor, crayon, cubby, cursive, desk, detention, dictionary,
    diploma, division, drama, easel, education, elementary, English, equation, eraser, essay, exam,
    experiment, field trip, flag, flashcard, folder, fraction, French, friend, geography, geometry, globe,
    glue, grade, graduation, grammar, gym, hall pass, hallway, handwriting, highlighter, history, homeroom,
    homework, honor roll, janitor, journal, kindergarten, laboratory, language, learn, lecture, lesson,
    librarian, library, locker, lunch, lunchbox, map, marker, mascot, math, microscope, multiplication, music,
    notebook, nurse, office, paper, paragraph, pen, pencil, phonics, physics, playground, poem, preschool,
    principal, project, projector, protractor, pupil, question, quiz, reading, recess, recital, report,
    report card, ruler, schedule, scholar, schoolyard, science, science fair, scissors, semester, sentence,
    sharpener, show-and-tell, Spanish, spelling, spelling bee, stapler, student, study, subject, substitute,
    subtraction, tardy, teacher, test, textbook, tutor, uniform, vocabulary, whiteboard, workbook, worksheet,
    writing, yearbook]
- name: Fairy Tales
  hint: "Once upon a time: magic, monsters and heroes"
  icon: castle-turret
  words: [abracadabra, adventure, Aladdin, amulet, apple, armor, ball, beanstalk, beast, beauty, bewitch,
    broomstick, carriage, castle, cauldron, centaur, charm, Cinderella, cloak, cottage, crown, crystal ball,
    curse, cyclops, damsel, disguise, dragon, drawbridge, duckling, dungeon, dwarf, elf, elixir, emperor,
    enchanted, enchantress, evil, fable, fairy, fantasy, folktale, forest, fortune, frog, genie, ghost, giant,
    gingerbread, glass slipper, gnome, goblin, godmother, gold, Goldilocks, goose, gown, gremlin, Gretel,
    griffin, Hansel, harp, hero, heroine, hex, hocus-pocus, huntsman, imp, invisible, Jack, jester, jewel,
    jinx, key, king, kingdom, kiss, knight, lamp, legend, leprechaun, magic, magic carpet, magician, maiden,
    Merlin, mermaid, midnight, mirror, moat, monster, myth, ogre, palace, pauper, peasant, phoenix,
    Pied Piper, Pinocchio, pirate, pixie, poison, porridge, potion, prince, princess, pumpkin, queen, quest,
    Rapunzel, realm, rescue, riddle, ring, Robin Hood, royal, Rumpelstiltskin, sandman, scepter, serpent,
    shoemaker, Sleeping Beauty, slipper, Snow White, sorcerer, sorceress, sorcery, spell, spellbook, spindle,
    spinning wheel, sprite, steed, stepmother, stepsister, story, storybook, swan, sword, throne, Thumbelina,
    tiara, toad, Tom Thumb, tower, transform, treasure, troll, unicorn, vampire, vanish, villain, wand,
    warlock, werewolf, wicked, wish, wishing well, witch, wizard, wolf, wonderland, woodcutter, woods]
- name: Feelings
  hint: Happy, grumpy or any mood in between
  icon: smiley
  words: [admiration, affection, afraid, agitated, alarmed, amazed, amused, anger, angry, annoyed, anxious,
    ashamed, astonished, awe, awkward, baffled, bashful, bewildered, bitter, bliss, blue, bold, bored, brave,
    calm, carefree, caring, cautious, cheerful, comfortable, compassion, concerned, confident, confused,
    content, courage, cozy, crabby, cranky, cross, curious, dazed, delighted, depressed, despair, desperate,
    determined, disappointed, discouraged, disgusted, dismay, distressed, doubtful, dread, eager, ecstatic,
    edgy, elated, embarrassed, empathy, energetic, enthusiastic, envy, exasperated, excited, exhausted,
    fascinated, fear, fearless, flustered, fond, forlorn, frantic, frazzled, friendly, frightened, frustrated,
    furious, giddy, glad, glee, gloomy, glum, grateful, greedy, grief, grouchy, grumpy, guilty, happy, hate,
    heartbroken, helpless, homesick, hope, hopeless, horrified, humble, hungry, hurt, impatient, impressed,
    insecure, inspired, interested, irritated, jealous, jittery, jolly, joy, jubilant, jumpy, kind, lazy,
    lonely, love, lucky, mad, melancholy, mellow, merry, mischievous, miserable, moody, nervous, offended,
    optimistic, outraged, overjoyed, overwhelmed, panic, patient, peaceful, perplexed, pity, playful, pleased,
    pride, proud, puzzled, queasy, rage, regret, relaxed, relieved, remorse, restless, sad, safe, satisfied,
    scared, serene, shame, shocked, shy, silly, sleepy, smug, sorrow, sorry, startled, stressed, stunned,
    sulky, surprised, suspicious, sympathy, tense, terrified, thankful, thrilled, timid, tired, uneasy,
    unhappy, upset, weary, wonder, worried]
- name: Weather
  hint: "Rain or shine: what's the sky up to?"
  icon: cloud-sun
  words: [air, arctic, atmosphere, autumn, avalanche, balmy, barometer, black ice, blizzard, blow, blustery,
    bolt, breeze, bright, brisk, Celsius, chill, chilly, cirrus, clear, climate, cloud, cloudburst, cloudy,
    cold, cold front, condensation, cool, crisp, cumulus, cyclone, damp, degree, deluge, dew, downpour,
    dreary, drench, drift, drizzle, droplet, drought, dry, dust storm, evaporation, Fahrenheit, fair, flood,
    flurry, fog, foggy, forecast, freeze, frigid, front, frost, frostbite, frosty, frozen, funnel cloud, gale,
    gloomy, gray, gust, hail, hailstone, hailstorm, haze, heat, heat wave, hot, humid, humidity, hurricane,
    ice, icicle, icy, jet stream, lightning, melt, meteorologist, mild, mist, misty, moisture, monsoon, muggy,
    nippy, overcast, pour, precipitation, pressure, puddle, radar, rain, rainbow, raincoat, raindrop,
    rainfall, rainstorm, rainy, sandstorm, scorching, season, shade, shower, sizzling, sky, sleet, slippery,
    slush, smog, snow, snowbank, snowdrift, snowfall, snowflake, snowstorm, snowy, soaked, soggy, spring,
    sprinkle, squall, steamy, storm, stormy, summer, sun, sunbeam, sunlight, sunny, sunshine, sweltering,
    temperature, tempest, thaw, thermometer, thunder, thunderbolt, thunderclap, thundercloud, thunderstorm,
    tornado, torrent, tropical, twister, typhoon, umbrella, vapor, warm, waterspout, weather vane, wet,
    whirlwind, whiteout, wind, windchill, windsock, windstorm, windy, winter, wintry]
- name: At the Beach
  hint: Sun, sand and a day by the waves
  icon: island
  words: [barefoot, barnacle, bathing suit, bay, beach ball, beachcomber, bikini, blanket, boardwalk, boat,
    bodysurf, bonfire, breaker, breeze, bucket, buoy, cabana, canoe, cap, catamaran, clam, clambake, cliff,
    coast, coastline, coconut, conch, cooler, coral, cove, crab, current, deck chair, dig, dive, dock,
    dolphin, driftwood, dune, fishing, flip-flops, flipper, float, foam, footprint, goggles, gull, hammock,
    harbor, hat, hermit crab, high tide, horizon, hot dog, ice cream, inlet, inner tube, island, jellyfish,
    jetty, kayak, kelp, kite, lagoon, lemonade, lifeguard, life jacket, lighthouse, lotion, lounge, low tide,
    marina, moat, motorboat, mussel, ocean, oyster, paddle, paddleboard, pail, palm tree, parasail, parasol,
    pebble, pelican, picnic, pier, raft, reef, relax, resort, ripple, riptide, rock, rowboat, sailboat,
    salt water, sand, sandals, sandbar, sandcastle, sand dollar, sandpiper, sandwich, scallop, sea, sea glass,
    seagull, seal, seashell, seashore, seaside, seaweed, shade, shark, shell, shore, shoreline, shorts,
    shovel, snorkel, snow cone, souvenir, speedboat, splash, spray, starfish, summer, sun, sunbathe, sunblock,
    sunburn, sunglasses, sunhat, sunrise, sunscreen, sunset, sunshine, suntan, surf, surfboard, surfer, swim,
    swimmer, swimsuit, tan, tide, tide pool, tourist, towel, trunks, turtle, umbrella, undertow, vacation,
    visor, volleyball, wade, water, watermelon, water ski, wave, wet suit, whistle, whitecap, windsurf, yacht]
- name: Things to Wear
  hint: From your hat right down to your socks
  icon: t-shirt
  words: [anklet, apron, armor, backpack, badge, bandanna, bangle, barrette, baseball cap, bathing suit,
    bathrobe, beads, beanie, belt, beret, bib, bikini, blazer, blouse, bonnet, boots, bow, bow tie, bracelet,
    braces, brooch, buckle, button, cap, cape, cardigan, cleats, cloak, clogs, coat, collar, corsage, costume,
    coveralls, cowboy hat, crown, cuff, cuff links, diaper, dress, dungarees, earmuffs, earring, eye patch,
    fedora, flannel, fleece, flip-flops, galoshes, glasses, gloves, goggles, gown, hairnet, hard hat, hat,
    headband, headscarf, heels, helmet, high tops, hijab, hood, hoodie, jacket, jeans, jersey, jewelry,
    jumper, jumpsuit, kerchief, khakis, kilt, kimono, knee pads, lab coat, leggings, leotard, life jacket,
    lipstick, loafers, locket, makeup, mask, medal, miniskirt, mittens, moccasins, muffler, necklace, necktie,
    nightgown, nightshirt, outfit, overalls, overcoat, pajamas, pants, parka, pendant, perfume, petticoat,
    pocket, polo shirt, poncho, pullover, purse, raincoat, ribbon, ring, robe, romper, sandals, sari, sarong,
    sash, scarf, scrubs, shawl, shirt, shoelace, shoes, shorts, skates, skirt, slacks, sleeve, slippers,
    smock, sneakers, snowshoes, snowsuit, socks, sombrero, spectacles, stockings, suit, sundress, sunglasses,
    suspenders, sweatband, sweater, sweatpants, sweatshirt, swimsuit, tank top, tiara, tie, tights, toga,
    top hat, tracksuit, trench coat, trousers, trunks, T-shirt, tunic, turban, turtleneck, tutu, tuxedo,
    undershirt, underwear, uniform, veil, vest, visor, watch, wet suit, wig, wristband, wristwatch, yarmulke,
    zipper]
- name: Head to Toe
  hint: Parts of the body and the things it does
  icon: person
  words: [abdomen, ankle, appendix, arch, arm, armpit, artery, back, backbone, beard, belly, belly button,
    biceps, birthmark, bladder, blink, blood, blush, bone, brain, breathe, brow, burp, calf, capillary,
    cartilage, cell, cheek, cheekbone, chest, chew, chin, collarbone, cornea, cough, cuticle, diaphragm,
    digest, dimple, ear, eardrum, earlobe, earwax, elbow, esophagus, eye, eyeball, eyebrow, eyelash, eyelid,
    face, femur, finger, fingernail, fingerprint, fingertip, fist, foot, forearm, forehead, freckle, frown,
    funny bone, gallbladder, gland, goose bumps, gums, hair, hamstring, hand, head, hearing, heart, heartbeat,
    heel, hiccup, hip, incisor, index finger, intestine, iris, itch, jaw, jawbone, joint, kidney, knee,
    kneecap, knuckle, lap, larynx, leg, ligament, limb, lip, liver, lung, marrow, molar, mole, mouth, muscle,
    mustache, nail, navel, neck, nerve, nose, nostril, organ, palm, pancreas, pelvis, pinkie, pore, pulse,
    pupil, reflex, retina, rib, rib cage, saliva, scalp, shin, shiver, shoulder, sideburns, sight, sinus,
    skeleton, skin, skull, smell, smile, sneeze, snore, sole, spinal cord, spine, spleen, sternum, stomach,
    swallow, sweat, tailbone, taste, taste bud, tear, temple, tendon, thigh, throat, thumb, toe, toenail,
    tongue, tonsil, tooth, torso, touch, triceps, tummy, vein, vertebra, vocal cords, voice, waist, whiskers,
    windpipe, wink, wrinkle, wrist, yawn]
- name: On the Farm
  hint: Critters, crops and barnyard chores
  icon: barn
  words: [acre, agriculture, alfalfa, alpaca, apple, bale, barley, barn, barnyard, bean, beehive, boots,
    bridle, bucket, bull, bushel, butter, cabbage, calf, carrot, cart, cat, cattle, cheese, chick, chicken,
    chores, churn, clover, colt, combine, compost, coop, corn, cornfield, corral, cotton, cow, cowbell,
    cowboy, cream, crop, crow, cultivate, dairy, dirt, ditch, dog, donkey, duck, duckling, egg, ewe, farmer,
    farmhand, farmhouse, feed, fence, fertilizer, field, filly, fleece, flock, foal, fodder, furrow, gander,
    garden, gate, goat, goose, gosling, grain, granary, graze, grow, harness, harvest, hatch, hay, hayloft,
    hayride, haystack, heifer, hen, henhouse, herd, hog, homestead, honey, hoof, horse, horseshoe, husk,
    irrigation, kid, lamb, lasso, livestock, llama, manure, mare, meadow, milk, mill, mouse, mud, mule, oats,
    orchard, overalls, ox, paddock, pail, pasture, pen, pickup, pig, piglet, pigpen, pigsty, pitchfork, plant,
    plow, pond, pony, potato, poultry, produce, pumpkin, rabbit, rake, ram, ranch, reap, rooster, rye, saddle,
    scarecrow, scythe, seed, shear, shed, sheep, sheepdog, shepherd, shovel, sickle, silo, soil, sow, soybean,
    stable, stall, stallion, steer, straw, thresher, tractor, trailer, trough, truck, turkey, udder,
    vegetable, wagon, weather vane, weed, well, wheat, wheelbarrow, windmill, wool, yoke]
- name: In the Garden
  hint: Flowers, trees and everything that helps them grow
  icon: flower-tulip
  words: [acorn, aphid, arbor, aster, azalea, bamboo, bark, bean, bee, beetle, begonia, bench, birch,
    birdbath, birdhouse, bloom, blossom, bluebell, bouquet, branch, bud, bulb, bush, buttercup, butterfly,
    cactus, carnation, carrot, caterpillar, cedar, chrysanthemum, clippers, clover, compost, crocus, cucumber,
    daffodil, dahlia, daisy, dandelion, dig, dirt, dogwood, earthworm, elm, evergreen, fence, fern,
    fertilizer, fir, flower, flowerbed, flowerpot, forget-me-not, fountain, foxglove, gardener, gardenia,
    gate, gazebo, geranium, gloves, gnome, grass, greenhouse, grow, hedge, herb, hibiscus, holly, honeysuckle,
    hose, hummingbird, hyacinth, hydrangea, iris, ivy, jasmine, juniper, ladybug, lavender, lawn, lawn mower,
    leaf, lettuce, lilac, lily, magnolia, maple, marigold, mint, morning glory, moss, mow, mud, mulch,
    mushroom, nectar, oak, orchid, palm, path, peony, petal, petunia, pine, pinecone, plant, planter, pollen,
    pond, poppy, prune, pumpkin, radish, rake, rhododendron, robin, root, rose, rosebud, rosemary, sapling,
    scarecrow, seed, seedling, shade, shears, shed, shovel, shrub, slug, snail, snapdragon, sod, soil,
    sprinkler, sprout, spruce, squash, stalk, stem, sundial, sunflower, sunshine, sweet pea, sycamore,
    thistle, thorn, toad, tomato, topsoil, tree, trellis, trowel, trunk, tulip, twig, vegetable, vine, violet,
    water, watering can, weed, wheelbarrow, wildflower, willow, wisteria, worm, zinnia, zucchini]
- name: Things That Go
  hint: Cars, boats, planes and the parts that move them
  icon: car-profile
  words: [aircraft, airliner, airplane, airship, ambulance, anchor, automobile, axle, balloon, barge, battery,
    battleship, bicycle, bike, biplane, blimp, boat, bobsled, boxcar, brake, buggy, bulldozer, bumper, bus,
    cab, cable car, caboose, camper, canoe, car, caravan, carriage, cart, catamaran, cement mixer, chairlift,
    chariot, cockpit, convertible, crane, cruise ship, dashboard, dinghy, dirt bike, dogsled, drone,
    dump truck, dune buggy, elevator, engine, escalator, excavator, fender, ferry, fire engine, fire truck,
    forklift, freighter, garbage truck, gear, glider, go-kart, golf cart, gondola, handlebars, hang glider,
    hatchback, headlight, helicopter, horn, hot rod, houseboat, hovercraft, hubcap, jalopy, jet, jetpack,
    kayak, lifeboat, limousine, locomotive, mast, minibus, minivan, monorail, moped, motor, motorbike,
    motorboat, motorcycle, motor home, oar, ocean liner, paddle, parachute, pedal, pickup, plane, police car,
    propeller, race car, raft, rickshaw, rocket, roller coaster, roller skates, rowboat, rudder, sail,
    sailboat, school bus, schooner, scooter, seaplane, seat belt, sedan, semi, ship, shuttle, sidecar,
    skateboard, skis, sled, sleigh, snowboard, snowmobile, snowplow, spacecraft, spaceship, speedboat,
    sports car, stagecoach, station wagon, steamboat, steamroller, steamship, steering wheel, streetcar,
    stroller, submarine, subway, surfboard, tandem, tank, tanker, taxi, tire, toboggan, tow truck, tractor,
    trailer, train, tram, tricycle, trolley, truck, tugboat, unicycle, van, vehicle, vessel, wagon, wheel,
    wheelbarrow, wheelchair, windshield, wing, wiper, yacht]
- name: Around the House
  hint: Rooms, furniture and everyday stuff at home
  icon: house
  words: [alarm clock, armchair, attic, balcony, banister, basement, basket, bathroom, bathtub, bed, bedroom,
    bedspread, bench, blanket, blinds, bookcase, bookshelf, broom, bucket, bunk bed, bureau, cabinet,
    calendar, candle, carpet, ceiling, cellar, chair, chandelier, chest, chimney, clock, closet, clothesline,
    coaster, coffee table, comb, comforter, computer, couch, cradle, crib, cupboard, curtain, cushion, deck,
    den, desk, dining room, dishwasher, door, doorbell, doorknob, doormat, doorway, downstairs, drapes,
    drawer, dresser, driveway, dryer, duster, dustpan, fan, faucet, fireplace, floor, footstool, foyer, frame,
    freezer, furnace, furniture, futon, garage, gutter, hairbrush, hall, hallway, hamper, hanger, hearth,
    heater, houseplant, iron, key, kitchen, ladder, lamp, lampshade, laundry, light bulb, living room, lock,
    loft, magazine, mailbox, mantel, mattress, microwave, mirror, mop, nightlight, nightstand, nursery,
    ottoman, outlet, oven, painting, pantry, patio, photograph, piano, picture, pillow, pillowcase, playroom,
    plunger, porch, quilt, radiator, radio, recliner, refrigerator, remote, rocking chair, roof, rug, screen,
    shampoo, sheet, shelf, shower, shutter, sink, skylight, smoke alarm, soap, sofa, staircase, stairs, stool,
    stove, study, switch, table, tablecloth, telephone, television, thermostat, tile, tissue, toilet,
    toothbrush, toothpaste, towel, trash can, upstairs, vacuum, vase, vent, wall, wallpaper, wardrobe,
    washcloth, washer, wastebasket, window, windowsill, yard]
- name: Toys and Games
  hint: Playthings, playgrounds and taking turns
  icon: puzzle-piece
  words: [ace, action figure, arcade, backgammon, ball, balloon, beanbag, bicycle, bingo, bishop, blocks,
    board, board game, boomerang, bowling, bubbles, cards, catch, cat's cradle, chalk, charades, checkers,
    checkmate, chess, clay, clubhouse, clue, comic, controller, costume, crayon, crazy eights, cribbage,
    croquet, crossword, darts, deal, deck, dice, dodgeball, doll, dollhouse, dominoes, dress-up, drum,
    figurine, fort, four square, freeze tag, go fish, hangman, hearts, hide-and-seek, hobbyhorse, hoop,
    hopscotch, horseshoes, hot potato, I spy, jack-in-the-box, jacks, jigsaw, joker, joystick, jump rope,
    jungle gym, kaleidoscope, kazoo, kickball, king, kite, knight, leapfrog, level, limbo, mahjong, mancala,
    marbles, marionette, maze, merry-go-round, model, monkey bars, musical chairs, old maid, paper doll, pawn,
    peekaboo, piece, pinata, pinball, pinwheel, player, playground, playhouse, pogo stick, points, pool,
    pretend, prize, puppet, putty, puzzle, queen, quiz, race car, racetrack, rag doll, rattle, red rover,
    riddle, ring toss, robot, rocking horse, roller skates, rook, rubber duck, rules, rummy, sack race,
    sandbox, scavenger hunt, scooter, score, seesaw, shuffle, shuffleboard, Simon says, skateboard, sled,
    slide, slime, slingshot, solitaire, spinner, squirt gun, sticker, stilts, stuffed animal, sudoku, swing,
    tag, tea set, teddy bear, teeter-totter, tetherball, tic-tac-toe, tiddlywinks, tile, token, top, toy box,
    train, trampoline, treasure hunt, tree house, tricycle, trivia, truck, tug-of-war, turn, video game,
    wagon, water balloon, whistle, winner, word search, xylophone, yo-yo]
- name: Let's Celebrate!
  hint: Holidays, birthdays and every kind of party
  icon: balloon
  words: [anniversary, baby shower, balloon, band, banner, banquet, barbecue, bar mitzvah, bells, birthday,
    bonfire, bouquet, bow, bride, bunny, cake, candle, candy, candy cane, card, carnival, carol, celebration,
    centerpiece, ceremony, cheer, chocolate, Christmas, cider, clown, confetti, congratulations, cookie,
    cookout, corsage, costume, countdown, cupcake, cupid, dance, decoration, Diwali, dreidel, Easter,
    egg hunt, eggnog, Eid, elf, fair, family, Father's Day, favor, feast, festival, festive, fiesta,
    firecracker, fireworks, flag, float, flowers, friends, frosting, gala, games, garland, gathering, gift,
    gingerbread, graduation, greeting, groom, guest, Halloween, Hanukkah, heart, holiday, holly, homecoming,
    hooray, host, housewarming, ice cream, invitation, jack-o'-lantern, jamboree, jubilee, Juneteenth,
    karaoke, Kwanzaa, Labor Day, lantern, latke, leprechaun, lights, luau, magician, Mardi Gras, mask,
    masquerade, Memorial Day, menorah, merry, mistletoe, Mother's Day, music, New Year, noisemaker,
    nutcracker, ornament, pageant, parade, party, party hat, Passover, picnic, pie, pinata, poinsettia,
    potluck, present, prize, prom, pumpkin, punch, Purim, Ramadan, reception, reindeer, reunion, ribbon,
    Santa, shamrock, sing, sleepover, sleigh, snowman, sparkler, speech, stocking, streamer, stuffing,
    surprise, Thanksgiving, tinsel, toast, tradition, treat, tree, trick-or-treat, turkey, valentine, veil,
    vow, wedding, wish, wrapping paper, wreath, yule]
- name: Arts and Crafts
  hint: Draw it, paint it, stitch it, glue it
  icon: palette
  words: [acrylic, apron, artist, artwork, basket, batik, bead, brush, button, calligraphy, canvas, cardboard,
    cartoon, carve, ceramics, chalk, charcoal, chisel, clay, collage, color, colored pencil, comic, crayon,
    create, crepe paper, crochet, cross-stitch, cut, cutout, decal, decorate, design, diorama, doodle,
    drawing, dye, easel, embroidery, enamel, engrave, eraser, etching, exhibit, fabric, feather, felt,
    finger paint, foam, foil, fold, frame, fresco, gallery, glaze, glitter, glue, glue stick, graffiti,
    handmade, hem, hue, illustration, ink, kiln, knit, knot, lace, landscape, lanyard, leather, loom, macrame,
    marble, marker, mask, masterpiece, mobile, model, mold, mosaic, mural, museum, needle, needlepoint,
    oil paint, origami, ornament, outline, paint, paintbrush, painter, palette, paper, papier-mache, paste,
    pastel, patch, patchwork, pattern, pen, pencil, perspective, photograph, picture, pigment, pin,
    pincushion, pipe cleaner, plaster, pom-pom, portrait, poster, potter, pottery, print, puppet, quilt,
    rhinestone, ribbon, ruler, scissors, scrapbook, scribble, sculptor, sculpture, self-portrait, sequin, sew,
    shade, silhouette, sketch, sketchbook, smock, smudge, splatter, sponge, spool, stained glass, stamp,
    stapler, statue, stencil, sticker, still life, stitch, string, studio, tape, tapestry, tassel, tempera,
    texture, thimble, thread, tie-dye, tint, tissue paper, trace, twine, varnish, vase, velvet, watercolor,
    wax, weave, whittle, wire, woodwork, wool, yarn]
- name: Build It, Fix It
  hint: Tools, materials and work on the building site
  icon: hammer
  words: [adhesive, anvil, architect, asphalt, awl, ax, backhoe, beam, blade, blowtorch, blueprint, board,
    bolt, bracket, brick, bricklayer, builder, bulldozer, cable, carpenter, caulk, cement, chain, chainsaw,
    chisel, cinder block, clamp, concrete, construct, contractor, copper, crane, crowbar, demolish, dig,
    dowel, drill, drywall, duct tape, dump truck, electrician, engineer, excavator, extension cord, fasten,
    file, flashlight, forklift, foundation, frame, fuse, gauge, girder, glass, gloves, glue, goggles, granite,
    gravel, grease, grinder, grout, hacksaw, hammer, handsaw, hard hat, hardware, hatchet, hinge, hoist, hook,
    install, insulation, iron, jack, jackhammer, jigsaw, knife, ladder, lathe, level, lever, lumber, machine,
    mallet, mason, measure, mend, metal, mortar, nail, nut, oil, paint, paintbrush, panel, patch, peg, pickax,
    pipe, plane, plank, plaster, pliers, plumber, plunger, plywood, polish, post, primer, pulley, putty,
    rafter, ramp, ratchet, rebuild, remodel, renovate, repair, rivet, roller, roofer, rope, ruler, sand,
    sander, sandpaper, saw, sawdust, sawhorse, scaffold, scraper, screwdriver, shingle, shovel, siding,
    sledgehammer, socket, solder, spring, stain, staple, steamroller, steel, stepladder, stone, stucco, tack,
    tape measure, tar, tarp, tighten, tile, timber, tool belt, toolbox, trowel, valve, varnish, vise, washer,
    wedge, weld, wheelbarrow, winch, wire, wood, workbench, workshop, wrecking ball, wrench, yardstick]
- name: Around Town
  hint: Shops, streets and places down the block
  icon: storefront
  words: [airport, alley, apartment, aquarium, arcade, arena, avenue, bakery, ballpark, bank, barbershop,
    bench, bike lane, billboard, block, bookstore, boulevard, boutique, bowling alley, bridge, building, bus,
    bus stop, butcher, cafe, cafeteria, campus, car wash, cathedral, cemetery, chapel, church, cinema,
    city hall, clinic, clock tower, coffee shop, college, condo, corner, courthouse, courtyard, crosswalk,
    crowd, curb, daycare, deli, depot, diner, dock, downtown, driveway, drugstore, factory, firehouse,
    fire station, florist, food truck, fountain, freeway, gallery, garage, garden, gas station, gazebo,
    grocery, gutter, gym, harbor, hardware store, highway, hospital, hotel, house, hydrant, inn, intersection,
    jail, jeweler, junkyard, kiosk, lamppost, landmark, lane, library, mailbox, main street, mall, manhole,
    mansion, market, mayor, monument, mosque, motel, movie theater, mural, museum, neighbor, neighborhood,
    newsstand, nursery, office, overpass, park, parking lot, parking meter, pavement, pedestrian, pet shop,
    pharmacy, pier, pizzeria, playground, plaza, police station, pool, post office, preschool, railroad,
    restaurant, rink, road, roundabout, salon, school, sewer, shelter, shop, sidewalk, sign, skate park,
    skyline, skyscraper, square, stadium, station, statue, steeple, stoplight, stop sign, store, street,
    streetcar, streetlight, studio, suburb, subway, supermarket, synagogue, taxi, temple, terminal, theater,
    tower, town hall, townhouse, toy store, traffic, trolley, tunnel, underpass, university, uptown, vendor,
    warehouse, water tower, zoo]
- name: Camping Trip
  hint: Tents, trails and what you find in the woods
  icon: tent
  words: [acorn, adventure, air mattress, ash, ax, backpack, badge, bait, bark, batteries, bear, beaver,
    berry, binoculars, birch, blanket, blister, bonfire, boots, boulder, branch, brook, bug spray, bunk,
    cabin, camper, campfire, campground, campsite, canoe, canteen, canyon, cave, charcoal, chipmunk, clearing,
    cliff, climb, cocoa, compass, cookout, cooler, cot, counselor, coyote, creek, cricket, deer, duffel,
    eagle, elk, ember, explore, fern, fire, firefly, firewood, first aid, fishing, fishing rod, flame,
    flashlight, flint, forest, fox, frog, gear, ghost story, granola, grill, guide, guitar, hammock, hatchet,
    hawk, headlamp, hike, hill, hook, hot dog, insect, jerky, kayak, kettle, kindling, knapsack, knot, lake,
    lantern, leaf, lean-to, lodge, log, lookout, map, marshmallow, matches, meadow, moon, moonlight, moose,
    mosquito, moss, mountain, mud, mushroom, nature, oak, oar, outdoors, outhouse, owl, paddle, park, path,
    picnic, pine, pinecone, pocketknife, poison ivy, pole, poncho, pond, porcupine, raccoon, raft, ranger,
    rapids, ravine, repellent, river, rock, rope, rowboat, scout, shelter, sing-along, skillet, skunk,
    sleeping bag, smoke, s'more, snake, spark, squirrel, stake, stars, stick, stove, stream, stump, summit,
    sunrise, sunscreen, sunset, tarp, tent, tick, tinder, tracks, trail, trailer, trail mix, tree, trek,
    trout, twig, valley, water bottle, waterfall, whistle, whittle, wilderness, wildflower, wildlife, wolf,
    woodpecker, woods, zip line]
- name: Get Well Soon
  hint: Doctors, dentists, sniffles and scrapes
  icon: first-aid-kit
  words: [ache, allergy, ambulance, antibiotic, appointment, asthma, bacteria, bandage, bed rest, bite,
    blister, blood pressure, booster, braces, bruise, bump, burn, cane, capsule, care, cast, cavity, chart,
    checkup, chicken pox, chicken soup, chills, clinic, cold, concussion, congestion, contagious, cough,
    cough drop, cramp, crutch, cure, cut, dentist, diagnosis, diet, disease, dizzy, doctor, dose, drowsy,
    earache, emergency, exam, exercise, eye chart, eyedrops, faint, fever, filling, first aid, floss, flu,
    fluoride, fracture, gargle, gauze, germ, glasses, gloves, gown, gurney, hay fever, headache, heal, health,
    hearing aid, heartbeat, heating pad, hiccups, hives, hoarse, hospital, hygiene, ice pack, ill, illness,
    immune, infection, inhaler, injection, injury, insulin, itch, laryngitis, lotion, lozenge, mask, measles,
    medic, medicine, migraine, mouthwash, mumps, nausea, needle, nosebleed, nurse, nutrition, ointment,
    operation, orthodontist, oxygen, pain, paramedic, patient, pediatrician, pharmacist, pharmacy, physician,
    pill, plaque, pneumonia, prescription, pulse, quarantine, queasy, rash, recover, remedy, rest, retainer,
    runny nose, sanitizer, scab, scale, scalpel, scan, scar, scrape, scratch, scrubs, shot, sick, sleep,
    sling, sneeze, sniffle, sore, sore throat, specialist, splint, splinter, sprain, stethoscope, sting,
    stitches, stomachache, strep, stretcher, sunburn, surgeon, surgery, swab, swelling, symptom, syringe,
    syrup, tablet, temperature, therapy, thermometer, tissue, tonsils, toothache, treatment, tweezers,
    vaccine, virus, vitamin, waiting room, walker, ward, wheelchair, wheeze, wound, X-ray]
- name: Make Some Noise
  hint: Bangs, barks, whispers and every other sound
  icon: speaker-high
  words: [achoo, alarm, applause, baa, babble, bang, bark, bawl, beep, bellow, blare, blast, bleat, boing,
    boo, boom, bray, burp, buzz, cackle, call, caw, chant, chatter, cheer, chime, chirp, chuckle, clack,
    clang, clank, clap, clash, clatter, click, clink, clip-clop, cluck, clunk, commotion, coo, cough, crack,
    crackle, crash, creak, crinkle, croak, crow, crunch, cry, cuckoo, din, ding, ding-dong, drone, drumroll,
    echo, explosion, fizz, gasp, giggle, gobble, groan, growl, grumble, grunt, guffaw, gulp, gurgle, hee-haw,
    hiccup, hiss, holler, honk, hoot, howl, hubbub, huff, hullabaloo, hum, jangle, jingle, kaboom, knock,
    laugh, meow, moan, moo, mumble, murmur, mutter, neigh, oink, pant, patter, peep, ping, pitter-patter,
    plop, plunk, pop, pow, puff, purr, quack, racket, rap, rattle, ribbit, ring, roar, ruckus, rumble, rustle,
    scream, screech, shout, shriek, shush, sigh, sing, siren, sizzle, slam, slap, slosh, slurp, smack, snap,
    snarl, sneeze, snicker, sniffle, snore, snort, sob, splash, splat, sputter, squawk, squeak, squeal,
    squelch, squish, stomp, strum, swish, swoosh, tap, thud, thump, thunder, thwack, tick, ticktock, tinkle,
    toot, trill, trumpet, twang, tweet, uproar, vroom, wail, warble, wham, wheeze, whimper, whine, whinny,
    whir, whisper, whistle, whoop, whoosh, woof, yap, yell, yelp, yip, yodel, yowl, zap, zing, zoom]
- name: Get Moving!
  hint: "Hop, wiggle, zoom: any way to move your body"
  icon: person-simple-run
  words: [amble, ascend, backflip, balance, bend, bob, bolt, boogie, bounce, bow, canter, cartwheel, catch,
    charge, chase, clamber, clap, climb, crawl, creep, crouch, curl, curtsy, cycle, dance, dangle, dart, dash,
    dawdle, descend, dig, dip, dive, dodge, drag, dribble, drop, duck, exercise, fall, fidget, flail, flap,
    flee, flex, flip, flit, float, flop, flutter, fly, frolic, gallop, glide, handspring, handstand, hike,
    hobble, hop, hover, hug, hurdle, hurl, hurry, hustle, jiggle, jog, juggle, jump, kick, kneel, lean, leap,
    leapfrog, lift, limp, lunge, lurch, march, meander, mosey, nod, pace, paddle, pedal, pirouette, pivot,
    plod, plunge, pounce, prance, prowl, pull, push, push-up, race, ramble, reach, ride, roam, roll, romp,
    rotate, row, run, rush, sashay, saunter, scamper, scoot, scramble, scurry, scuttle, shake, shimmy, shiver,
    shove, shrug, shuffle, sidestep, sit-up, skate, skedaddle, ski, skid, skip, slide, slink, slip, slither,
    sneak, soar, somersault, spin, spring, sprint, squat, squeeze, squirm, stagger, stamp, step, stomp, stoop,
    stretch, stride, stroll, strut, stumble, surf, swagger, sway, swerve, swim, swing, swoop, throw, tiptoe,
    toddle, topple, toss, trek, tremble, trip, trot, trudge, tug, tumble, turn, twirl, twist, vault, waddle,
    wade, walk, waltz, wander, wave, weave, whirl, wiggle, wobble, wrestle, wriggle, zigzag, zip, zoom]
- name: Gadgets and Gizmos
  hint: Computers, machines and things that plug in
  icon: robot
  words: [adapter, air conditioner, alarm, amplifier, antenna, app, appliance, avatar, backup, bar code,
    battery, blender, blog, browser, button, buzzer, byte, cable, calculator, camcorder, camera, cartridge,
    cell phone, charger, chat, chip, circuit, click, clock, code, computer, console, controller, copier, cord,
    cursor, data, database, delete, desktop, device, dial, digital, dishwasher, disk, display, doorbell,
    download, drill, drone, dryer, earbuds, electricity, electronic, email, emoji, engine, fan, fax, file,
    firewall, flash drive, flashlight, freezer, fuse, gear, generator, gigabyte, glitch, graphics, hair dryer,
    hard drive, hardware, headphones, headset, heater, hologram, icon, inbox, install, internet, invention,
    iron, joystick, jukebox, keyboard, keypad, lamp, laptop, laser, lens, light bulb, link, login, machine,
    magnet, megabyte, megaphone, memory, message, microchip, microphone, microscope, microwave, mixer, modem,
    monitor, motor, mouse, network, offline, online, outlet, password, phone, photocopier, pixel, plug,
    podcast, power, printer, processor, program, projector, radar, radio, reboot, recharge, recorder,
    refrigerator, remote, ringtone, robot, router, satellite, scanner, screen, screenshot, scroll, search,
    selfie, sensor, server, signal, smartphone, smartwatch, software, speaker, spreadsheet, stereo, stopwatch,
    stream, stylus, swipe, switch, tablet, telephone, telescope, television, text, thermostat, timer, toaster,
    touchscreen, turntable, typewriter, update, upload, username, vacuum, video, virtual, virus, voicemail,
    volume, walkie-talkie, washer, webcam, website, window, wire, wireless, zoom]
- name: Colors and Shapes
  hint: Every shade, outline and pattern you can see
  icon: shapes
  words: [amber, angle, apricot, aqua, aquamarine, arc, arch, arrow, auburn, azure, beige, black, blob, block,
    blond, blue, bright, bronze, brown, brunette, burgundy, camouflage, caramel, charcoal, chartreuse,
    checkered, cherry, chestnut, chevron, chocolate, circle, circular, cobalt, coil, cone, copper, coral,
    corner, cream, crescent, crimson, crisscross, crooked, cross, cube, curl, curve, cyan, cylinder, dark,
    decagon, diagonal, diamond, disk, dome, dot, ebony, edge, ellipse, emerald, flat, fluorescent,
    forest green, fuchsia, gold, golden, gray, green, grid, hazel, heart, helix, hemisphere, heptagon,
    hexagon, horseshoe, hot pink, hourglass, hue, indigo, ivory, jade, jagged, khaki, kite, lavender, lemon,
    light, lilac, lime, line, loop, magenta, mahogany, maroon, mauve, mint, multicolored, mustard, navy, neon,
    oblong, octagon, olive, orange, orb, outline, oval, paisley, pale, parallelogram, pastel, pattern, peach,
    pearl, pentagon, periwinkle, pink, pinstripe, plaid, platinum, plum, point, polka dot, polygon, prism,
    purple, pyramid, quadrilateral, rainbow, rectangle, red, rhombus, ring, rose, round, royal blue, ruby,
    rust, salmon, sapphire, scarlet, semicircle, sepia, shade, silver, sky blue, slate, speckled, sphere,
    spiral, spot, square, squiggle, star, straight, stripe, swirl, symmetry, tan, tangerine, tartan, taupe,
    tawny, teal, teardrop, tint, trapezoid, triangle, tube, turquoise, vermilion, violet, vivid, wavy, wedge,
    white, yellow, zigzag]
- name: Showtime!
  hint: Movies, theater, magic acts and the circus
  icon: mask-happy
  words: [acrobat, act, action, actor, actress, aisle, amphitheater, animation, announcer, applause, audience,
    audition, auditorium, award, backdrop, backstage, balcony, ballerina, ballet, big top, blockbuster,
    blooper, bow, box office, bravo, Broadway, cameo, camera, cannon, carnival, cartoon, cast, celebrity,
    channel, character, choreography, chorus, cinema, circus, clap, close-up, clown, comedian, comedy,
    commercial, concert, costume, credits, crew, critic, cue, curtain, dancer, daredevil, debut, dialogue,
    director, documentary, drama, dressing room, emcee, encore, entertainer, episode, extra, fame, fan,
    fantasy, farce, film, finale, flashback, footlights, game show, hero, heroine, Hollywood, host, illusion,
    improvise, intermission, jester, joke, juggler, lead, lighting, limelight, lines, lion tamer, lobby,
    magic, magician, makeup, marionette, marquee, mask, matinee, melodrama, microphone, mime, monologue,
    movie, musical, mystery, narrator, opera, orchestra, ovation, pageant, pantomime, parody, performance,
    performer, play, playwright, plot, popcorn, poster, premiere, preview, producer, program, projector, prop,
    puppet, puppeteer, quiz show, recital, red carpet, rehearsal, rerun, review, ring, ringmaster, role,
    scene, scenery, screen, screenplay, script, seat, sequel, series, set, sideshow, singer, sitcom, skit,
    solo, soundtrack, spectator, spotlight, stage, stagehand, star, stilts, studio, stunt, subtitle,
    superhero, suspense, talent, tap dance, television, tent, theater, thriller, ticket, tightrope, tragedy,
    trailer, trapeze, trick, troupe, understudy, unicycle, usher, ventriloquist, villain, wand, wardrobe,
    western, wig]
- name: Count and Measure
  hint: Numbers, math, money and telling time
  icon: ruler
  words: [abacus, acre, add, addition, algebra, amount, angle, answer, area, arithmetic, average, billion,
    bushel, calculate, calculator, calendar, Celsius, cent, centimeter, century, circumference, clock, coin,
    compass, count, couple, cube, cup, date, day, decade, decimal, degree, denominator, depth, diameter,
    difference, digit, dime, distance, divide, division, dollar, double, dozen, eight, eighteen, eighth,
    eighty, eleven, equal, equation, estimate, even, exponent, factor, Fahrenheit, fifteen, fifth, fifty,
    first, five, foot, formula, forty, four, fourteen, fourth, fraction, gallon, geometry, gram, graph, half,
    height, hour, hourglass, hundred, inch, infinity, integer, kilogram, kilometer, length, less, liter, mass,
    math, maximum, measure, median, meter, metric, midnight, mile, millennium, milliliter, millimeter,
    million, minimum, minus, minute, month, more, multiply, negative, nickel, nine, nineteen, ninety, ninth,
    noon, number, numeral, numerator, odd, one, ounce, pair, penny, percent, perimeter, pint, plus, pound,
    price, prime, probability, product, protractor, quantity, quart, quarter, quotient, radius, ratio,
    remainder, ruler, scale, second, seven, seventeen, seventh, seventy, single, six, sixteen, sixth, sixty,
    size, speed, square root, stopwatch, subtract, sum, tablespoon, tally, teaspoon, temperature, ten, tenth,
    thermometer, third, thirteen, thirty, thousand, three, times, ton, total, trillion, triple, twelve,
    twenty, twice, two, unit, value, volume, watch, week, weight, width, yard, yardstick, year, zero]
