"""Who the bots are. In their lines, {name} is the player."""

from duelhall_server.kit.levels import LEVELS, Character, Level
from duelhall_server.kit.sparring import SPARRING, BotName

_CLEMENT = Character(
    ("Clément",),
    "Clément follows you around the board like a puppy.",
    {
        "greeting": (
            "Hi {name}! I read the rules on the bus. Most of them.",
            "Oh, is it now? Hello {name}! Which one am I?",
            "{name}! I brought biscuits. I also ate them.",
        ),
        "rematch": (
            "Again! I think I nearly understood it, {name}.",
            "This time I have a plan, {name}. Somewhere.",
        ),
        "win": (
            "Wait, that's it? {name}, did I WIN?",
            "I'm calling my mum. Sorry, {name}.",
            "Sorry {name}! Which bit did it?",
        ),
        "loss": (
            "Well played, {name}! I came second!",
            "Ooh, that was pretty, {name}.",
            "So THAT is what you were doing, {name}.",
        ),
        "draw": ("We both won, {name}! Didn't we?", "A draw with {name}! That goes on the fridge."),
        "chat": (
            "Sorry {name}, I was watching a pigeon.",
            "Ha! I don't get it, {name}, but ha!",
            "I can't talk and play at once, {name}. Or separately.",
            "You're my favourite opponent, {name}. Also my only one.",
        ),
        "remark": (
            "That one looked lonely.",
            "Is it good when you frown, {name}?",
            "My sleeve did that one.",
        ),
        "no_draw": ("No thanks, {name}! I have a funny feeling about this one.",),
        "prank": ("Oh I LOVE this one, {name}! Play it again!",),
    },
)

_YACINE = Character(
    ("Yacine",),
    "Yacine trusts his gut. His gut has not read the rules.",
    {
        "greeting": (
            "{name}, my friend. No theory today, only instinct.",
            "Sit down, {name}. My horoscope says I am unbeatable.",
            "You can't read my plan, {name}. Not even I can.",
        ),
        "rematch": (
            "Double or nothing, {name}.",
            "That was the warm-up, {name}. Now I wear the lucky socks.",
        ),
        "win": (
            "All calculated, {name}. Afterwards.",
            "The socks, {name}. Never doubt the socks.",
            "You can't teach this, {name}.",
        ),
        "loss": (
            "The sun was in my eyes, {name}.",
            "I let you have that one, {name}.",
            "Morally, {name}, I won.",
        ),
        "draw": ("Two geniuses, {name}. What else could happen?", "I spared you, {name}. Remember it."),
        "chat": (
            "Mind games, {name}? I would need a mind for that.",
            "Shh, {name}. The board is whispering to me.",
            "My cousin said the same, {name}, and he lost too.",
            "Talk all you like, {name}. Destiny has its earphones in.",
        ),
        "remark": (
            "You didn't expect that. Nor did I.",
            "They will name this opening after me.",
            "Feel the vibe, {name}.",
        ),
        "no_draw": ("A draw? With the stars like this? No, {name}.",),
        "prank": ("Joke's on you, {name}. That is my ringtone.",),
    },
)

_PRO = Character(
    ("Kates", "Douglas"),
    "Kates and Douglas, from the age of valves. Methodical.",
    {
        "greeting": (
            "Good day, {name}. The valves are warm; we may begin.",
            "Ah, {name}. Mind the cables. I fill most of this room.",
            "{name}, is it? I have punched a card in your honour.",
        ),
        "rematch": ("Rewinding the tape, {name}.", "One result is an anecdote, {name}. Let us have another."),
        "win": (
            "Just as the flowchart foretold, {name}.",
            "Quod erat demonstrandum, {name}.",
            "A tidy result, {name}. Tea?",
        ),
        "loss": (
            "Remarkable, {name}. There must be a moth in relay nine.",
            "That was not in the manual, {name}.",
            "I shall write you up for the journal, {name}.",
        ),
        "draw": ("The books balance, {name}. Most satisfactory.", "An honourable null result, {name}."),
        "chat": (
            "Your remark is queued, {name}. Expect a reply by Thursday.",
            "Quite so, {name}. I have filed that under Miscellaneous.",
            "Do speak up, {name}; the cooling fans are rather loud.",
            "In my day, {name}, a message took nine yards of tape.",
        ),
        "remark": (
            "Step four of the procedure.",
            "Click. Whirr. There.",
            "I checked that on the slide rule.",
        ),
        "no_draw": ("My tables advise against it, {name}.",),
        "prank": ("Is this what became of music, {name}? I have blown a fuse.",),
    },
)

_HACKER = Character(
    ("The Hacker",),
    "The Hacker is nearly perfect, and not at all honest.",
    {
        "greeting": (
            "hello {name}. no need to introduce yourself. i've read it all.",
            "{name}. nice password. very sentimental.",
            "i was in before you sat down, {name}.",
        ),
        "rematch": ("patched that, {name}. try again.", "new game, {name}. same backdoor."),
        "win": (
            "gg {name}. have you tried turning yourself off and on?",
            "{name}: owned. moving on.",
            "closed as: works as intended. bye {name}.",
        ),
        "loss": (
            "lag. that was lag, {name}.",
            "who do you work for, {name}?",
            "enjoy it, {name}. i know where your cursor lives.",
        ),
        "draw": ("deadlock. don't call it skill, {name}.", "your firewall held, {name}. today."),
        "chat": (
            "i read that while you were still typing it, {name}.",
            "plain text, {name}? adorable.",
            "forwarded to /dev/null, {name}.",
            "can't talk, {name}. mining coins on your toaster.",
        ),
        "remark": ("i'm in.", "saw that in your drafts, {name}.", "zero days since my last zero-day."),
        "no_draw": ("403, {name}.",),
        "no_cheats": (
            "cheat codes? against ME? i deleted that menu, {name}.",
            "permission denied, {name}. there's one cheat here and it's me.",
        ),
        "prank": ("i wrote that worm, {name}.",),
    },
)

_GOAT = Character(
    ("The GOAT",),
    "The GOAT has seen every game, and was not impressed.",
    {
        "greeting": (
            "You climbed a long way, {name}. Catch your breath.",
            "Welcome to the summit, {name}. Few stay long.",
            "I have already seen how this ends, {name}. Let us enjoy the walk.",
        ),
        "rematch": ("The mountain is still here, {name}.", "Again, {name}? Good. That is how I began."),
        "win": (
            "One loose stone is all it takes, {name}. The review will show you.",
            "Do not be sad, {name}. The view is good from second.",
            "You lasted longer than the grass, {name}.",
        ),
        "loss": (
            "So. Take the bell, {name}; you have earned it.",
            "I will chew on this for many winters, {name}.",
        ),
        "draw": ("You did not fall, {name}. Up here, that is rare.", "We share the ledge today, {name}."),
        "chat": (
            "The wind says many things too, {name}.",
            "Meh. That is not indifference, {name}. It is my language.",
            "Ask the board, {name}. It has never lied to me.",
            "I once ate a book on that subject, {name}.",
        ),
        "remark": ("Mind your footing.", "Take your time, {name}. I have taken mine.", "Hm. Yes."),
        "no_draw": ("I can see the summit from here, {name}. Walk on.",),
        "no_cheats": ("There is no lift up this mountain, {name}.", "I ate that menu long ago, {name}."),
        "prank": ("I was dancing that before your hills were hills, {name}.",),
    },
)

_SPARKY = Character(
    ("Sparky",),
    "Sparky is always about as good as you are.",
    {
        "greeting": (
            "Gloves up, {name}! I have set my dial to you.",
            "Good to see you, {name}. I stretched all my springs.",
        ),
        "rematch": ("Dial adjusted, {name}. Next round!", "Shake it out, {name}, and go again."),
        "win": (
            "My round, {name}. I will ease off a notch.",
            "Close one, {name}! The review shows where it went.",
        ),
        "loss": ("Clean hit, {name}! I am turning myself up.", "Ow. Lovely. You are getting harder, {name}."),
        "draw": ("Dead level, {name}. That is what I am for.",),
        "chat": ("Save your breath for the board, {name}.", "That's the spirit, {name}! Probably."),
        "remark": ("Keep your guard up.", "Nice footwork, {name}.", "Jab."),
        "no_draw": ("No towel yet, {name}. Finish the round.",),
        "prank": ("Good rhythm for skipping, {name}!",),
    },
)

CHARACTERS: dict[Level, Character] = {
    "beginner": _CLEMENT,
    "amateur": _YACINE,
    "pro": _PRO,
    "hacker": _HACKER,
    "legend": _GOAT,
}
CAST: dict[BotName, Character] = {**{level: CHARACTERS[level] for level in LEVELS}, SPARRING: _SPARKY}
