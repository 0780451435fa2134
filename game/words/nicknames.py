"""Friendly names to suggest to a player."""

import random

# Nothing about looks, size, colour or wits, and no animal that doubles as a taunt.
_ADJECTIVES = """
    Agile Amazing Artful Awesome Bold Bouncy Brave Breezy Bright Brilliant Calm Caring Cheerful
    Clever Cosmic Cozy Creative Curious Dancing Daring Dashing Dazzling Eager Electric Epic
    Fearless Festive Flying Friendly Gallant Generous Gentle Gleaming Gliding Graceful Groovy Happy
    Helpful Heroic Honest Hopeful Inventive Jazzy Jolly Joyful Keen Kind Legendary Lively Loyal
    Lucky Lunar Magic Majestic Marvelous Merry Mighty Musical Nimble Noble Patient Peaceful Plucky
    Polite Quick Radiant Roving Sincere Singing Smiling Snowy Soaring Solar Sparkling Speedy
    Splendid Starry Steady Stellar Sunny Swift Trusty Upbeat Valiant Wise Witty Zesty Zippy
"""
_ANIMALS = """
    Alpaca Antelope Armadillo Axolotl Badger Bison Bobcat Bumblebee Butterfly Capybara Caribou
    Cheetah Chipmunk Condor Crane Dolphin Dove Dragon Dragonfly Eagle Egret Elk Falcon Finch
    Firefly Flamingo Fox Gazelle Gecko Griffin Hare Hawk Hedgehog Heron Ibex Iguana Impala Jaguar
    Kangaroo Kestrel Kingfisher Koala Lark Leopard Lion Llama Lynx Macaw Marlin Meerkat Narwhal
    Ocelot Octopus Orca Osprey Otter Owl Panda Pangolin Panther Parrot Pelican Penguin Phoenix
    Platypus Puffin Puma Quokka Rabbit Raven Reindeer Robin Seahorse Sparrow Squirrel Starfish Swan
    Tiger Toucan Turtle Wallaby Wolf Wombat Wren Zebra
"""
ADJECTIVES = tuple(_ADJECTIVES.split())
ANIMALS = tuple(_ANIMALS.split())

# How a name is put together, its adjectives and its animals. Those of other languages are
# model-written, and all masculine, so that any two agree.
_MAKINGS = {
    "en": ("{adjective} {animal}", _ADJECTIVES, _ANIMALS),
    "ar": (
        "{animal} {adjective}",
        "شجاع سريع لطيف مرح هادئ نشيط كريم صبور مبدع سعيد وفي ودود جريء حكيم لامع",
        "أسد نمر صقر نسر فهد غزال دلفين حصان بلبل أرنب سنجاب بطريق هدهد كنغر نورس",
    ),
    "de": (
        "{adjective} {animal}",
        """Flinker Fröhlicher Geduldiger Heiterer Kühner Munterer Mutiger Netter Ruhiger Sanfter
        Schneller Singender Sonniger Tanzender Tapferer Treuer""",
        """Adler Biber Delfin Drache Elch Falke Fuchs Gepard Igel Koala Kranich Löwe Luchs Otter
        Panda Pinguin Tiger Wolf""",
    ),
    "es": (
        "{animal} {adjective}",
        """Ágil Alegre Amable Audaz Brillante Cósmico Creativo Curioso Feliz Generoso Leal Mágico
        Paciente Sereno Valiente Veloz""",
        """Bisonte Búho Canguro Castor Colibrí Cóndor Delfín Dragón Erizo Halcón Jaguar Koala León
        Lince Lobo Panda Tigre Tucán""",
    ),
    "fr": (
        "{animal} {adjective}",
        """Agile Brave Calme Cosmique Créatif Curieux Fidèle Généreux Hardi Joyeux Magique Patient
        Radieux Rapide Souriant Vaillant""",
        """Aigle Bison Castor Colibri Dauphin Dragon Écureuil Faucon Guépard Hérisson Hibou Koala
        Lion Lynx Panda Renard Tigre Toucan""",
    ),
}


def friendly_name(rng: random.Random, language: str = "en") -> str:
    """A name such as "Brave Otter"."""
    order, adjectives, animals = _MAKINGS.get(language, _MAKINGS["en"])
    return order.format(
        adjective=rng.choice(adjectives.split()), animal=rng.choice(animals.split())
    )
