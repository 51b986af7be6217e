"""Plays any game, at random: duel arena classic "program:python random_bot.py" pro"""

import json
import random
import sys

for line in sys.stdin:
    view = json.loads(line)
    print(random.choice(view["legal"]), flush=True)
