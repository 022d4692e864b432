"""The little English that fixes need: the forms of a word, and a few lists of words."""

from functools import lru_cache

from projections.text.words import BEFORE_NOUNS, words_in


def _pairs(text: str) -> dict[str, str]:
    return {form: base for form, _, base in (each.partition("=") for each in text.split())}


DETERMINERS = BEFORE_NOUNS | words_in("some another that this those these")
# They add nothing to what a sentence says, wherever they stand.
ASIDES = words_in("now just finally then also too ok okay so and please actually still currently ,")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
UNITS = {word: value for value, word in enumerate(_COUNTING.split())}
TENS = {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
NUMBERS = UNITS | TENS | dict.fromkeys(("a", "an", "another", "once"), 1) | {"twice": 2, "a hundred": 100}
# No name of a new counter holds one of these, since it would be part of the amount or say whose it is.
AMOUNTS = frozenset(UNITS | TENS) | words_in(
    "hundred thousand million dozen score half quarter double triple couple pair few several k grand less fewer minus "
    "plus negative extra max maximum total temp temporary each apiece per back off down"
)
# What tables count. A blow raises the first kind and lowers the second, so "takes 3" has another sign for each.
HARM = words_in("stress harm damage dmg wound strain fatigue corruption trauma exhaustion heat")
VITALS = words_in("hp health sanity mana luck life stamina vitality hitpoint")
WEALTH = words_in(
    "gold silver copper coin crown dollar buck credit cred ducat florin shilling pound penny pence mark guilder franc "
    "euro yen peso scrip cap gp sp cp money cash xp experience rep reputation supply "
    "ration food water fuel ammo arrow bolt bullet round shell charge torch potion medkit grenade gem favor favour"
)
GOODS = HARM | VITALS | WEALTH
# Nobody keeps a count of these.
MEASURES = words_in(
    "second minute hour day night week month year step pace foot feet inch yard metre meter mile time turn more of "
    "look glance answer word try attempt chance shot hit vs point fp fate"
)
GEAR = words_in(
    "sword dagger knife blade axe spear bow crossbow club hammer staff wand shield armor armour helmet gun pistol "
    "revolver rifle shotgun blaster cutter rope lantern lamp torch flashlight candle map key keycard letter book "
    "diary journal ledger scroll tome photo photograph ticket badge passport ring amulet pendant necklace locket "
    "crucifix charm talisman idol relic gem jewel crystal orb potion vial flask bottle bag pouch purse satchel "
    "backpack box chest crate case briefcase cloak coat mask boot glove crowbar shovel pickaxe lockpick toolkit kit "
    "medkit compass spyglass telescope radio phone camera laptop datapad chip bell whistle horn mirror coin token "
    "deed contract package parcel grenade bomb dynamite canteen machete wrench scanner"
)
LIMBS = words_in(
    "arm leg hand foot feet ankle wrist knee elbow shoulder rib nose jaw skull head finger thumb toe hip thigh eye "
    "ear lip face chest side gut collarbone"
)
# Each verb of injury, and what it makes of a limb.
HURTS = _pairs(
    "break=broken twist=twisted sprain=sprained crack=cracked bruise=bruised burn=burned cut=cut gash=gashed "
    "fracture=fractured dislocate=dislocated hurt=hurt injure=injured wound=wounded crush=crushed bite=bitten "
    "slash=slashed scald=scalded mangle=mangled bust=busted shatter=shattered"
)
INJURIES = words_in(
    "concussion frostbite fever gash sprain fracture hypothermia infection limp wound injury burn bruise"
)
CONDITIONS = words_in(
    "wounded hurt injured poisoned bleeding concussed stunned blinded unconscious maimed crippled infected cursed "
    "paralysed paralyzed shot stabbed bitten burned burnt gutshot shaken dazed exhausted"
)
DEGREES = words_in("badly gravely seriously severely mortally lightly slightly critically")

_IRREGULAR = _pairs(
    "gave=give given=give took=take taken=take got=get gotten=get lost=lose paid=pay spent=spend stole=steal "
    "stolen=steal found=find threw=throw thrown=throw lent=lend left=leave caught=catch held=hold kept=keep won=win "
    "bought=buy ate=eat drank=drink shot=shoot slew=slay slain=slay fell=fall lay=lie bled=bleed came=come went=go "
    "rose=rise ran=run broke=break broken=break burnt=burn bitten=bite shook=shake wore=wear worn=wear said=say "
    "has=have had=have was=is were=is are=is am=is did=do knives=knife"
)


@lru_cache(maxsize=4096)
def bases(word: str) -> frozenset[str]:
    """Returns the lower-case word, and each that it may be a tense or a plural of. Not all of those are real words."""
    found = {word, _IRREGULAR.get(word, word), *(("is", "have") if word == "'s" else ())}
    for ending, restored in (("s", ""), ("es", ""), ("ies", "y"), ("d", ""), ("ed", ""), ("ied", "y")):
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + restored) > 1 + (ending in "sd"):
            found |= {stem, stem[:-1]} if ending == "ed" and stem[-1] == stem[-2] else {stem}
    return frozenset(found)


def is_among(word: str, words: frozenset[str]) -> bool:
    return not bases(word.lower()).isdisjoint(words)
