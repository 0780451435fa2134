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


def friendly_name(rng: random.Random) -> str:
    """A name such as "Brave Otter"."""
    return f"{rng.choice(ADJECTIVES)} {rng.choice(ANIMALS)}"
