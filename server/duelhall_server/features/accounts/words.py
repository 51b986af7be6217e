"""What generated passwords are made of: words that a child can read and type."""

_WORDS = """
acorn apple apron arrow atlas badge bagel baker banjo beach berry bike bird boat book boot brave bread brick
bridge brush bunny cabin cactus cake camel candle canoe card carrot castle chair chalk cherry city cliff
clock cloud clown coat cocoa comet coral corn crab crane crown cube daisy dance desk diver door dragon dream
drum duck eagle earth echo elbow farm fence fern field fish flag flame flute fork frog frost fruit garden
gate gecko ghost giant glass globe glove goat gold goose grape grass green happy harp hawk hero hill hippo
honey horse hotel house igloo island jacket jelly jewel juice jump jungle kayak king kite kitten kiwi koala
ladder lake lamp leaf lemon light lily lion lizard lucky lunch magic magnet mango maple marble mask melon
milk mint model moon moth motor mouse muffin music nest night noodle north oasis ocean olive onion orange
orbit otter oven paint palm panda paper park parrot party pasta peach pebble pedal pencil pepper piano
picnic pilot pine pink pirate pizza planet plum pocket poem pond pony poppy puppy purple puzzle queen quilt
rabbit radar radio raft raven ribbon rice ring river robin robot rocket roof rope ruby salad salt sand scarf
seal seed shark sheep shell ship silver skate smile snail snake snow soap sock sofa song soup space spider
spoon spring stamp star stone storm sugar summer swan swing table taxi tent tiger toast tomato tooth torch
towel tower track train tree truck tulip tunnel turtle twig uncle valley video violet violin wagon walrus
wand water wheel wind window wing winter wizard wolf wool worm yard yellow yoga zebra zero zoom
"""
WORDS = tuple(_WORDS.split())
