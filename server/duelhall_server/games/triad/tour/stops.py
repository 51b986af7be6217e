"""Who is met on the tour, in order. In their lines, {name} is the player."""

from msgspec import Struct

from duelhall_server.games.triad.tour.faces import BROWN, DARK, PALE, TAN, face
from duelhall_server.kit.levels import Occasion
from duelhall_shared.drawings import Drawing

OCCASIONS: tuple[Occasion, ...] = ("greeting", "win", "loss", "draw", "remark", "chat")


class Stop(Struct, frozen=True):
    id: str
    name: str
    region: str
    blurb: str
    rules: tuple[str, ...]  # at most one that no earlier stop has
    strength: float  # not 3: Pro has no luck, so with these fixed decks every game would be the same
    ranks: tuple[float, float | None]  # in the card list: of their common cards, and of their rare one if any
    portrait: Drawing
    lines: tuple[str, ...]  # one for each of OCCASIONS


# fmt: off
STOPS = (
    Stop(
        "mabel", "Gran Mabel", "Millbrook", "Knits between moves, and sometimes during them.",
        ("all_open",), 1.0, (0.0, None),
        face("#e8f3c9", "#c86b98", PALE, "bun", "#d9dce3", "glasses"),
        (
            "Sit down, {name}. We show our cards in this house.",
            "Oh dear. Have a scone, {name}.",
            "Clever child! Take one, I use them as bookmarks.",
            "Half each, {name}, like the last slice.",
            "Knit one, flip one.",
            "Speak into the other ear, {name}.",
        ),
    ),
    Stop(
        "pip", "Pip", "The Schoolyard", "Has traded a week of lunches for this deck.",
        ("three_open",), 1.5, (0.07, None),
        face("#cfeaff", "#f5b642", BROWN, "cap", "#e5484d", "grin"),
        (
            "You can see three, {name}. The other two are SECRET.",
            "I'm telling everybody, {name}!",
            "No fair! Fine. Not the shiny one.",
            "The bell went, so it doesn't count.",
            "Bet you didn't know I had that.",
            "I know you are, {name}, but what am I?",
        ),
    ),
    Stop(
        "odo", "Ferryman Odo", "Reed Crossing", "Says little, and shows less.",
        (), 1.8, (0.14, None),
        face("#c9ece6", "#4d6b7a", TAN, "brim", "#c9a55c", "beard"),
        (
            "Fog on the river, {name}. Fog on the cards.",
            "Wrong bank, {name}.",
            "Fare's paid. Take your change.",
            "Midstream.",
            "Current's turning.",
            "Mm.",
        ),
    ),
    Stop(
        "brioche", "Madame Brioche", "Ovenside", "Measures everything, and likes it level.",
        ("all_open", "same"), 2.0, (0.21, None),
        face("#ffe6c7", "#f1f3f7", PALE, "chef", "#ffffff", "smile"),
        (
            "Equal parts, {name}. Match two sides and see what rises.",
            "You opened the oven too soon, {name}.",
            "Perfectly done. Have one while it is warm.",
            "Neither raw nor burnt. How dull.",
            "And now we let it rest.",
            "Not with your mouth full, {name}.",
        ),
    ),
    Stop(
        "topsy", "Topsy", "Underhill", "Lives in the cellar, for the view.",
        ("reverse",), 2.8, (0.28, None),
        face("#f3d4f7", "#2fa89a", TAN, "jester", "#8b5cf6", "grin"),
        (
            "Goodbye, {name}! I hope you brought your worst.",
            "I won! My condolences to me.",
            "What a dreadful game, {name}. Do come again.",
            "The same from either end. Lovely.",
            "A terrible move. I'm so proud.",
            "I couldn't agree less, {name}. Thank you!",
        ),
    ),
    Stop(
        "drill", "Sergeant Drill", "Fort Plumb", "Has never jumped a queue.",
        ("order",), 2.3, (0.35, 0.0),
        face("#dbe3c4", "#5d7040", DARK, "helm", "#8a9670", "moustache"),
        (
            "Cards in single file, {name}! No overtaking!",
            "Sloppy formation, {name}. Again!",
            "At ease, {name}. Collect your medal.",
            "Both lines held. Dismissed.",
            "Next card, forward!",
            "No talking in the ranks, {name}!",
        ),
    ),
    Stop(
        "tally", "Tally Quill", "Ledger Quay", "Adds up menus for pleasure.",
        ("three_open", "plus"), 2.4, (0.42, 0.1),
        face("#d6e0f7", "#39405a", BROWN, "curls", "#2b2230", "glasses"),
        (
            "Two sums alike, {name}, and I collect on both.",
            "You forgot to carry the one, {name}.",
            "It appears I owe you. Sign here.",
            "Balanced to the penny.",
            "That one is deductible.",
            "I bill by the word, {name}.",
        ),
    ),
    Stop(
        "magpie", "Magpie Jo", "Rag Market", "Admires your cards a little too closely.",
        ("swap",), 2.5, (0.49, 0.2),
        face("#ffd9d0", "#2b2f3a", PALE, "brim", "#3d4a8a", "grin"),
        (
            "Lovely hand, {name}. I'll just borrow one.",
            "Beaten with your own card. It suits me.",
            "Keep it this time, {name}. It may even be mine.",
            "Nothing gained. I feel ill.",
            "Now where did I pick that up?",
            "Talk away, {name}. Is that your watch?",
        ),
    ),
    Stop(
        "rowan", "Chief Rowan", "Highmoor", "Never goes anywhere without the whole clan.",
        ("same", "ascension"), 2.0, (0.58, 0.3),
        face("#cdebc5", "#a8442f", PALE, "long", "#d9722e", "stern"),
        (
            "One of us is nothing, {name}. Count us again at four.",
            "You fought a family, {name}.",
            "You are a cousin now. Cousins get presents.",
            "Then we both stay for supper.",
            "Here comes another nephew.",
            "I shall put it to the elders, {name}.",
        ),
    ),
    Stop(
        "sol", "Hermit Sol", "The Lone Rock", "Finds two a crowd.",
        ("plus", "descension"), 2.5, (0.63, 0.4),
        face("#f5e9bd", "#9a8566", TAN, "cone", "#7d6a4f", "beard"),
        (
            "Company weakens everything, {name}. You will see.",
            "Too many of a kind, {name}. Good day.",
            "Take one. It was getting crowded here.",
            "Must we do this again?",
            "Stand further off.",
            "That is my talking done for the year, {name}.",
        ),
    ),
    Stop(
        "gale", "Captain Gale", "Cape Squall", "Threw the compass overboard years ago.",
        ("three_open", "chaos"), 2.7, (0.7, 0.5),
        face("#bfe0f0", "#24508a", DARK, "cap", "#f1f3f7", "smile"),
        (
            "The wind picks the card, {name}. We only steer.",
            "All hands lost, {name}!",
            "Well sailed! Help yourself from the hold.",
            "Becalmed, the pair of us.",
            "Not the one I wanted. Splendid!",
            "Can't hear you over the weather, {name}!",
        ),
    ),
    Stop(
        "wren", "Wren the Small", "Giant's Rest", "Has felled things forty times her size.",
        ("same", "fallen_ace"), 2.7, (0.78, 0.6),
        face("#e0f0d8", "#3f8f5a", BROWN, "long", "#3b2a22", "smile"),
        (
            "Proud of your aces, {name}? I have a pebble.",
            "Timber, {name}.",
            "You don't topple easily. This is yours.",
            "Both still standing, then.",
            "Look down.",
            "Down here, {name}.",
        ),
    ),
    Stop(
        "vesper", "Doctor Vesper", "The Coil", "Experiments on her own side first.",
        ("plus", "ouroboros"), 2.8, (0.85, 0.72),
        face("#d9d0f5", "#1f6f66", PALE, "curls", "#c9ced8", "stern"),
        (
            "The snake that bites its tail is never hungry, {name}.",
            "It only hurt me a little, {name}.",
            "A surprising result. Take a specimen.",
            "And so we end where we began.",
            "This is for its own good.",
            "You said that next time too, {name}.",
        ),
    ),
    Stop(
        "fortuno", "Count Fortuno", "Gilt Palace", "Learns the rules when you do.",
        ("same", "plus", "roulette"), 3.2, (0.92, 0.85),
        face("#ffe9a8", "#8a1f3d", TAN, "top", "#2b2f3a", "moustache"),
        (
            "Round goes the wheel, {name}. What are we playing?",
            "The house thanks you, {name}.",
            "You have broken the bank! How thrilling.",
            "Stakes returned. Nobody faints.",
            "Everything on this one.",
            "Care to bet on that, {name}?",
        ),
    ),
    Stop(
        "ninefold", "Queen Ninefold", "The Last Table", "Has never agreed to a draw.",
        ("same", "sudden_death"), 3.3, (1.0, 1.0),
        face("#f7d0dc", "#5b2aa0", DARK, "crown", "#ffd23f", "stern"),
        (
            "Nobody leaves this table level, {name}.",
            "Go back down the road, {name}, and bring better cards.",
            "The table is yours, {name}. I kept it warm.",
            "Five rounds. I shall pretend this did not happen.",
            "Kneel, little card.",
            "Petitions are heard after the game, {name}.",
        ),
    ),
)
# fmt: on
