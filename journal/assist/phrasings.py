"""How people say each move and ask for each view. A new phrasing is one row: a pattern, and the line that it means.

In a pattern, a word also matches its other tenses and its plural. `(a|b c)` is a choice, `[a|b c]` may be left out,
and a word in capitals is a slot from `slots.py` or `shapes.py`. The pattern must fit the whole line, up to any colon
that it lacks. The first row that fits both the line and the table decides. `{LINE}` is the line as it was typed, and
`{REASONED}` is that too if the line gives a WHY.
"""

from typing import NamedTuple


class Advice(NamedTuple):
    """Stands in place of a line, where no one line is clearly meant."""

    text: str


Phrasing = tuple[str, str | Advice]

_HIS = "his|her|their|its|my|a|an|the"
_GIVE = "give|hand|pass|toss|throw|lend|slip|return|entrust|leave"
_TAKE = "take|grab|get|receive|steal|snatch|seize|pocket|find|recover|retrieve|catch|pick up|swipe|loot|claim|borrow"
_HOLD = "have|have got|hold|is holding|carry|is carrying|keep"
_LOSE = "lose|drop|discard|ditch|abandon|misplace|put down|set down|throw away|leave behind"
_GAIN = "get|gain|earn|receive|is paid|is given|get paid"
_FIND = "find|win|steal|loot|collect|buy|recover|regain|pick up"
_SPEND = "pay|spend|use|use up|burn|fire|shoot|eat|drink|waste|expend"
_ABSENT = "away|out|off|absent|late|sick|ill|busy|missing|back|here|gone|not here|not coming|running late"
_KILL = "kill|slay|murder|execute|finish off"
_HEAL = "heal|cure|treat|mend|bandage|patch up"
_TICK = "tick|advance|fill|mark|bump|increase|raise|push"
_UNTICK = "untick|unmark|lower|reduce|decrease|rewind|tick down|tick back"
_REMOVE = "remove|delete|drop|clear"
_POINT = "fp|fate|fate point|point"
_SHIFTS = "stress|shift|damage|harm"
_SEGMENTS = "[segment|tick|step|notch]"
_SHOW = "[show|list|view|see|check|print] [me] [the|all|my|our]"
_TWO_COUNTS = Advice("That is two moves: `count WHO NAME -N` for the giver, and `count WHO NAME +N` for the taker.")
_WHICH_SIGN = Advice("That could go either way. Type `count WHO NAME +N` or `count WHO NAME -N`.")

# Under Fate's rules these come before the others, where stress is only a counter and a wound only an aspect.
FATE: list[Phrasing] = [
    ("[it 's|its|now] WHO ['s] turn", "turn {WHO}"),
    ("WHO (is up|is next|go next|go first)", "turn {WHO}"),
    ("(next|next up|over to|turn to|turn for) WHO", "turn {WHO}"),
    ("(end|stop|finish) [the|of] (conflict|fight|combat)", "turn --end"),
    ("[the] (conflict|fight|combat) [is] (over|end)", "turn --end"),
    ("WHO (concede|give in|surrender|yield)", "concede {WHO}"),
    ("[hit] WHO [is|get] taken out", "hit {WHO} --out"),
    ("(take out WHO|take WHO out)", "hit {WHO} --out"),
    (f"WHO (take|suffer|mark) [a] N mental ({_SHIFTS}) [hit]", "hit {WHO} {N} --mental"),
    (f"WHO (take|suffer|mark) [a] N [physical] ({_SHIFTS}) [hit]", "hit {WHO} {N}"),
    (f"N ({_SHIFTS}) (to|on|for) WHO", "hit {WHO} {N}"),
    (f"({_SHIFTS}) WHO N", "hit {WHO} {N}"),
    (f"hit WHO [for] N [{_SHIFTS}]", "hit {WHO} {N}"),
    ("WHO (take|get|suffer) [a|an] SEVERITY [consequence] [:|,|-] NAME", "hit {WHO} --{SEVERITY} {NAME}"),
    ("(hit|consequence) WHO [N] SEVERITY [consequence] [:] NAME", "hit {WHO} {N} --{SEVERITY} {NAME}"),
    ("boost [on|for|to] WHO [:] NAME", "aspect {WHO} {NAME} --boost"),
    ("boost NAME (on|for|to) WHO", "aspect {WHO} {NAME} --boost"),
    ("WHO (get|gain|have) [a] boost [:|,|-] NAME", "aspect {WHO} {NAME} --boost"),
    ("[create] [an] advantage [on] WITH_OPTION", "aspect {WITH_OPTION}"),
    ("[create] [an] advantage [on] WHO [:] NAME", "aspect {WHO} {NAME} --invokes 1"),
    ("[create] [an] advantage [on] [the] scene [:] NAME", "aspect scene {NAME} --invokes 1"),
    ("WHO attack WHOM [with] SIDE (vs|v) WORDS", "roll {WHO} {SIDE} vs {WHOM} {WORDS}"),
    ("invoke WHO free KNOWN", "invoke {WHO} {KNOWN} --free"),
    ("roll SKILL WHO THROW", "roll {WHO} {SKILL} {THROW}"),
    ("(skill|approach) [for] WHO [:] RATINGS", "sheet {WHO} {RATINGS}"),
]  # fmt: skip

MOVES: list[Phrasing] = [
    # The people at the table
    (f"PLAYER (is|'s|will be) ({_ABSENT}) [WORDS]", "ooc {LINE}"),
    ("PLAYER (can't|cant|cannot|won't|wont) (make|come|play|join|be) [WORDS]", "ooc {LINE}"),
    # Deaths and departures
    ("WHO [have] (die|perish|drown|is dead|is killed|is slain|is murdered|get killed|been killed)",
     "retire {WHO} --dead"),
    ("WHO (dead|fall dead|drop dead|lie dead|bleed out|is executed|pass away)", "retire {WHO} --dead"),
    ("(kill|kill off|slay|rip|dead) WHO [off]", "retire {WHO} --dead"),
    ("mark WHO [as] dead", "retire {WHO} --dead"),
    (f"(WHOM|we|they) [have] ({_KILL}) WHO", "retire {WHO} --dead: {LINE}"),
    ("WHO (die|is killed|is slain|is murdered|get killed|have been killed) HOW", "retire {WHO} --dead: {LINE}"),
    ("WHO (retire|leave for good|leave the party|leave the crew|leave the group)", "retire {WHO}"),
    ("GONE (return|is back|come back|rejoin|rejoin the party)", "return {GONE}"),
    ("bring [back] GONE [back]", "return {GONE}"),
    # Fate points
    (f"(give|award) WHO N ({_POINT}) [WHY]", "give {GM} {WHO} {N}: {WHY}"),
    (f"(give|award) WHO [{_POINT}] [N] [WHY]", "give {GM} {WHO} {N.or_one}: {WHY}"),
    (f"[give|award] [N] ({_POINT}) (to|for) WHO [WHY]", "give {GM} {WHO} {N.or_one}: {WHY}"),
    (f"[gm give|i give] WHO [{_GAIN}] [N] ({_POINT}) [WHY]", "give {GM} {WHO} {N.or_one}: {WHY}"),
    (f"WHO ({_POINT}) PLUS", "give {GM} {WHO} {PLUS}"),
    (f"give WHO [to] WHOM [N] ({_POINT}) [WHY]", "give {WHO} {WHOM} {N.or_one}: {WHY}"),
    (f"WHO ({_GIVE}) WHOM N ({_POINT}) [WHY]", "give {WHO} {WHOM} {N}: {WHY}"),
    (f"WHO ({_GIVE}) N ({_POINT}) to WHOM [WHY]", "give {WHO} {WHOM} {N}: {WHY}"),
    (f"WHO (spend|use|pay|burn) [N] ({_POINT}) (on|for|to invoke) ASPECT", "invoke {WHO} {ASPECT}"),
    (f"WHO (spend|use|pay|burn|lose) [N] ({_POINT}) [WORDS]",
     Advice("On a roll, that is `invoke {WHO} ASPECT`. Otherwise type `give {WHO} pool 1`.")),
    (f"[give] (everyone|everybody|all) [{_GAIN}] [N] ({_POINT}) [WORDS]",
     Advice("Points go to one PC at a time: `give {GM} WHO N`.")),
    # Items
    (f"WHO [have] ({_GIVE}) [over|back] GIVEN [over|back] (to|with) WHOM", "give {GIVEN.giver} {WHOM} {GIVEN}"),
    (f"WHO [have] ({_GIVE}) WHOM [back] GIVEN [back]", "give {GIVEN.giver} {WHOM} {GIVEN}"),
    ("(give|hand|pass|move) ITEM [over|back] to WHO", "give {ITEM.holder} {WHO} {ITEM}"),
    ("(give|hand|pass|move) ITEM from WHO to WHOM", "give {WHO} {WHOM} {ITEM}"),
    ("(give|hand|pass) WHO [back] ITEM [back]", "give {ITEM.holder} {WHO} {ITEM}"),
    ("give WHO [to] WHOM GIVEN", "give {GIVEN.giver} {WHOM} {GIVEN}"),
    ("give WHO GIVEN [to] WHOM", "give {GIVEN.giver} {WHOM} {GIVEN}"),
    ("[give] ITEM [go|pass] (to|->) WHO", "give {ITEM.holder} {WHO} {ITEM}"),
    (f"WHO [have] ({_TAKE}) [back] ITEM [back] (from|off) WHOM", "give {WHOM} {WHO} {ITEM}"),
    (f"WHO [have] ({_TAKE}) [back] UNHELD [back|up]", "give {UNHELD.holder} {WHO} {UNHELD}"),
    (f"WHO [have] ({_TAKE}) WHOM 's UNHELD", "give {WHOM} {WHO} {UNHELD}"),
    (f"WHO (pick|is given|is handed|{_HOLD}) UNHELD [up]", "give {UNHELD.holder} {WHO} {UNHELD}"),
    (f"WHO [have] ({_LOSE}) HELD", "give {WHO} scene {HELD}"),
    ("WHO (put|set|throw|toss|leave) HELD (down|away|behind)", "give {WHO} scene {HELD}"),
    ("WHO (lose|drop) HELD WHERE", "give {WHO} scene {HELD}: {LINE}"),
    ("WHO no longer have HELD", "give {WHO} scene {HELD}"),
    ("(drop|lose) ITEM", "give {ITEM.holder} scene {ITEM}"),
    ("ITEM [is|have been] (lost|dropped)", "give {ITEM.holder} scene {ITEM}"),
    ("ITEM (is|have been) (destroyed|used up)", "retire {ITEM}: {LINE}"),
    ("WHO destroy ITEM", "retire {ITEM}: {LINE}"),
    (f"WHO ({_GIVE}) [back|over] HELD (back|over|away)", Advice("Say to whom: `give {WHO} TO {HELD}`.")),
    # Counters
    ("give WHO N GOODS [WHY]", "count {GOODS.owner} {GOODS} +{N}: {WHY}"),
    ("give N GOODS to WHO [WHY]", "count {GOODS.owner} {GOODS} +{N}: {WHY}"),
    (f"STRANGER (pay|{_GIVE}) OWNER N GOODS [WHY]", "count {GOODS.owner} {GOODS} +{N}: {REASONED}"),
    ("OWNER (pay|tip|bribe) STRANGER N SPENT [WHY]", "count {SPENT.owner} {SPENT} -{N}: {LINE}"),
    ("OWNER pay N SPENT to STRANGER [WHY]", "count {SPENT.owner} {SPENT} -{N}: {LINE}"),
    (f"OWNER (pay|tip|bribe|{_GIVE}) WHOM N GOODS [WHY]", _TWO_COUNTS),
    (f"OWNER (pay|{_GIVE}) N GOODS to WHOM [WHY]", _TWO_COUNTS),
    ("give WHO WHOM N GOODS [WHY]", _TWO_COUNTS),
    ("OWNER (heal|recover|regain|clear) N HARM", "count {HARM.owner} {HARM} -{N}"),
    ("OWNER [have] (heal|recover|regain) N VITAL", "count {VITAL.owner} {VITAL} +{N}"),
    ("OWNER [have] (take|suffer) N VITAL [WHY]", "count {VITAL.owner} {VITAL} -{N}: {REASONED}"),
    ("OWNER [have] (take|suffer|mark) N HARM [WHY]", "count {HARM.owner} {HARM} +{N}: {REASONED}"),
    ("[OWNER] [have] (lose|drop) N COUNTER [WHY]", "count {COUNTER.owner} {COUNTER} -{N}: {REASONED}"),
    (f"[OWNER] [have] ({_SPEND}) N SPENT [WHY]", "count {SPENT.owner} {SPENT} -{N}: {REASONED}"),
    (f"[OWNER] ({_SPEND}) N SPENT PURPOSE", "count {SPENT.owner} {SPENT} -{N}: {LINE}"),
    (f"GROUP [have] ({_GAIN}|{_FIND}|take) SEVERAL WEALTH each [WHY]",
     "count {GROUP} {WEALTH} +{SEVERAL}: {REASONED}"),
    ("OWNER [have] take SEVERAL WEALTH [WHY]", "count {WEALTH.owner} {WEALTH} +{SEVERAL}: {REASONED}"),
    (f"OWNER [have] ({_FIND}) N WEALTH [WHY]", "count {WEALTH.owner} {WEALTH} +{N}: {REASONED}"),
    (f"OWNER [have] ({_GAIN}) N COUNTABLE [WHY]", "count {COUNTABLE.owner} {COUNTABLE} +{N}: {REASONED}"),
    ("OWNER [have] (take|suffer|mark|spend|use|clear|heal) SEVERAL GOODS [WORDS]", _WHICH_SIGN),
    ("OWNER (have|have got|start with|is at|is down to|is up to) SEVERAL GOODS [left]",
     "count {GOODS.owner} {GOODS} {SEVERAL}"),
    ("OWNER (is|run) out of COUNTER", "count {COUNTER.owner} {COUNTER} 0"),
    ("OWNER ['s] COUNTABLE CHANGE", "count {COUNTABLE.owner} {COUNTABLE} {CHANGE}"),
    ("OWNER CHANGE COUNTABLE", "count {COUNTABLE.owner} {COUNTABLE} {CHANGE}"),
    ("CHANGE GOODS [to|for] OWNER", "count {GOODS.owner} {GOODS} {CHANGE}"),
    ("[set] OWNER ['s] GOODS [to|at|=|is|is at] AMOUNT", "count {GOODS.owner} {GOODS} {AMOUNT}"),
    ("add N GOODS (to|for) OWNER", "count {GOODS.owner} {GOODS} +{N}"),
    ("(take|remove|subtract) N COUNTER (from|off) OWNER", "count {COUNTER.owner} {COUNTER} -{N}"),
    ("[count] COUNTER CHANGE", "count {COUNTER.owner} {COUNTER} {CHANGE}"),
    ("[count] CHANGE COUNTER", "count {COUNTER.owner} {COUNTER} {CHANGE}"),
    # New items
    ("give WHO THING", "item {THING} --with {WHO}"),
    ("give THING to WHO", "item {THING} --with {WHO}"),
    ("give WHOM [to] WHO THING", "item {THING} --with {WHO}"),
    (f"WHOM ({_GIVE}) WHO GEAR", "item {GEAR} --with {WHO}"),
    (f"WHOM ({_GIVE}) GEAR to WHO", "item {GEAR} --with {WHO}"),
    (f"WHO [have] ({_TAKE}|buy|have|carry) GEAR", "item {GEAR} --with {WHO}"),
    # Wounds, and other aspects
    ("(wound|injure|hurt|harm|damage|condition|consequence) WHO [with|:] NAME", "aspect {WHO} {NAME}"),
    ("WHO (take|get|suffer|have|gain) [a|an] [mild|minor|moderate|severe|serious|new] "
     "(wound|injury|consequence|condition|aspect) (:|,|-) NAME", "aspect {WHO} {NAME}"),
    ("WHO [is|get] (wounded|hurt|injured) (:|,|-) NAME", "aspect {WHO} {NAME}"),
    ("WHO (take|get|suffer|have|have got|gain) WOUND", "aspect {WHO} {WOUND}"),
    ("WHO (take|get|suffer) a (wound|injury|hit)", Advice("Name the wound: `aspect {WHO} WOUND`.")),
    ("WHO [is|get|have been|become] CONDITION", "aspect {WHO} {CONDITION}"),
    (f"WHO [have] HURTS ({_HIS}) LIMB", "aspect {WHO} {HURTS} {LIMB}"),
    ("WHO 's LIMB is HURTS", "aspect {WHO} {HURTS} {LIMB}"),
    ("(wound|injure|hurt) WHO", Advice("Name the wound: `aspect {WHO} WOUND`.")),
    (f"[WHOM] ({_HEAL}) WHO ['s|of] ASPECT", "aspect {WHO} {ASPECT} --drop"),
    (f"[WHOM] ({_HEAL}) WOUNDED", "aspect {WOUNDED} {WOUNDED.wound} --drop"),
    ("WHOM patch WOUNDED up", "aspect {WOUNDED} {WOUNDED.wound} --drop"),
    ("WOUNDED [is|get|have|have been] [fully] (heal|cured|recover|patched up) [up]",
     "aspect {WOUNDED} {WOUNDED.wound} --drop"),
    ("WHO ['s] ASPECT [is|have|have been] (heal|cured|mend|better|wear off) [up]", "aspect {WHO} {ASPECT} --drop"),
    ("WHO [have] (heal|recover from|is healed of|is cured of|get over|shake off|is no longer|no longer) ASPECT",
     "aspect {WHO} {ASPECT} --drop"),
    ("WHO (isn't|isnt|is not) ASPECT (any more|anymore|any longer)", "aspect {WHO} {ASPECT} --drop"),
    ("(heal|cure) WHO [WORDS]", Advice("Name the aspect that goes: `aspect {WHO} ASPECT --drop`.")),
    (f"({_REMOVE}) [aspect] WHO ['s] [aspect] ASPECT", "aspect {WHO} {ASPECT} --drop"),
    (f"({_REMOVE}) [aspect] ASPECT [aspect] (from|on|off) WHO", "aspect {WHO} {ASPECT} --drop"),
    (f"({_REMOVE}) [aspect] ASPECT [aspect]", "aspect {ASPECT.owner} {ASPECT} --drop"),
    ("WHO (lose|drop) [the] aspect ASPECT", "aspect {WHO} {ASPECT} --drop"),
    ("scene aspect [:] NAME", "aspect scene {NAME}"),
    ("[add|new] aspect NAME (to|on|for) WHO", "aspect {WHO} {NAME}"),
    ("WHO [get|gain|have] [the|a|an] [new] aspect [:] NAME", "aspect {WHO} {NAME}"),
    # Clocks
    (f"[clock] CLOCK [clock] CHANGE {_SEGMENTS}", "tick {CLOCK} {CHANGE}"),
    ("CHANGE [to|on] CLOCK [clock]", "tick {CLOCK} {CHANGE}"),
    (f"({_UNTICK}) CLOCK [clock] [by] [N] {_SEGMENTS}", "tick {CLOCK} -{N.or_one}"),
    (f"({_TICK}) CLOCK [clock] (down|back) [by] [N] {_SEGMENTS}", "tick {CLOCK} -{N.or_one}"),
    (f"CLOCK [clock] (go down|go back|tick down|tick back|down|back) [by] N {_SEGMENTS}", "tick {CLOCK} -{N}"),
    (f"CLOCK [clock] (drop|fall|lose) [by] N {_SEGMENTS}", "tick {CLOCK} -{N}"),
    ("fill [up] CLOCK [clock] [up]", "tick {CLOCK} {CLOCK.left}"),
    ("CLOCK [clock] (fill|is full|full) [up]", "tick {CLOCK} {CLOCK.left}"),
    ("(reset|empty) CLOCK [clock]", "tick {CLOCK} -{CLOCK.filled}"),
    (f"[we|i] ({_TICK}) [up] [clock] CLOCK [clock] [up|forward] [by] [N] {_SEGMENTS}", "tick {CLOCK} {N.or_one}"),
    (f"(add|{_TICK}) N {_SEGMENTS} (to|on|of) CLOCK [clock]", "tick {CLOCK} {N}"),
    (f"CLOCK [clock] (tick|advance) [up|on|forward] [by] [N] {_SEGMENTS}", "tick {CLOCK} {N.or_one}"),
    (f"CLOCK clock (go up|move|rise|move on) [by] [N] {_SEGMENTS}", "tick {CLOCK} {N.or_one}"),
    (f"CLOCK (go up|move|move up|rise|up|fill|take|gain|increase) [by] N {_SEGMENTS}", "tick {CLOCK} {N}"),
    ("[set|tick] CLOCK [clock] (to|at|is at|go to|hit|reach) LEVEL", "tick {CLOCK} {LEVEL}"),
    # Rolls and cards
    ("HELPER [is] (help|helping|assist|assisting|aid|help out|lend a hand|pitch in)",
     "assist {HELPER}{HELPER.ally}"),
    ("HELPER [is] (help|helping|assist|assisting|aid|back up) ROLLER [out]", "assist {HELPER} {ROLLER}"),
    ("HELPER (help|assist) (him|her|them) [out]", "assist {HELPER}{HELPER.ally}"),
    ("HELPER (help|assist) [him|her|them] (by|with) WORDS", "assist {HELPER}{HELPER.ally}: {LINE}"),
    ("HELPER (help|assist) ROLLER (by|with) WORDS", "assist {HELPER} {ROLLER}: {LINE}"),
    ("HELPER (back|give) ROLLER (up|a hand)", "assist {HELPER} {ROLLER}"),
    ("(help|assist) [from|by] HELPER", "assist {HELPER}{HELPER.ally}"),
    ("(help|assist) [from|by] HELPER [to|for|help] ROLLER", "assist {HELPER} {ROLLER}"),
    ("[roll] (everyone|everybody|all|party|you all) [roll] AGAINST", "roll everyone {AGAINST}"),
    ("WHO roll THROW", "roll {WHO} {THROW}"),
    ("WHO invoke WORDS", "invoke {WHO} {WORDS}"),
    (f"(spend|use|pay|burn) [N] ({_POINT}) (on|for|to invoke) ASPECT", "invoke {ONLY_ROLLER} {ASPECT}"),
    ("reroll (with|using) ASPECT", "invoke {ONLY_ROLLER} {ASPECT} --reroll"),
    ("ROLLING (succeed|fail|make it) (:|,|-|.) WORDS", "outcome {ROLLING}: {WORDS}"),
    ("[WHO] reroll", Advice("A reroll costs an invoke: `invoke WHO ASPECT --reroll`.")),
    ("invoke ASPECT", "invoke {ONLY_ROLLER} {ASPECT}"),
    ("(invoke|compel) ASPECT [by|on] WHO", "{COMMAND} {WHO} {ASPECT}"),
    ("(refuse|WHO refuse the compel|WHO refuse compel|refuse the compel|refuse compel)",
     Advice("Take the compel back with `undo`, and type it again with --refused.")),
    ("(success|failure|fail|tie) (:|,|-|.) WORDS", "outcome: {WORDS}"),
    ("(roll|r|throw) [a] DICE", "dice {DICE}"),
    ("gm (play|complicate) CARD", "complicate {CARD}"),
    ("(WHO|player|i) play CARD", "play {CARD}"),
    ("[WHO|player|i] play CARDS", "play {CARDS}"),
    ("(gm play|gm complicate|complicate) CARDS", "complicate {CARDS}"),
    ("(flip|accept) CARDS", "{COMMAND} {CARDS}"),
    # Speech
    ("[say] WHO MANNER : WORDS", "say {WHO}: {MANNER} {WORDS}"),
    ("WHO (say|ask|reply|answer) : WORDS", "say {WHO}: {WORDS}"),
    ("WHO ; WORDS", "say {WHO}: {WORDS}"),
    ("WHO [say] [,] SPOKEN", "say {WHO}: {SPOKEN}"),
    ("WHO [say|say ,] SENTENCE", "say {WHO}: {SENTENCE}"),
    ("(narrate|narration) [:] WORDS", "tell {WORDS}"),
    ("whisper to KNOWN : WORDS", "whisper {KNOWN}: {WORDS}"),
    ("whisper [to] gm CLAUSE", "whisper gm: {CLAUSE}"),
    # Names
    ("rename KNOWN (to|as|->) NAME", "rename {KNOWN} --to {NAME}"),
    ("[aspect|change] WHO ['s] ASPECT -> NAME", "rename {WHO} {ASPECT} --to {NAME}"),
    ("[aspect] [scene] ASPECT -> NAME", "rename {ASPECT.owner} {ASPECT} --to {NAME}"),
    ("[pc|npc|item|place|thread|alias] ENTRY (->|is called|is renamed|is renamed to) NAME",
     "rename {ENTRY} --to {NAME}"),
    ("WHO (go by|is known as|is nicknamed|aka) NICKNAME", "alias {WHO} {NICKNAME}"),
    ("WHO is played by NAME", "player {WHO} {NAME}"),
    # Commands, as other programs spell them
    ("(add|new|create|make|start|begin|next|open) [a|an] [new] MAKER [WORDS]", "{MAKER} {WORDS}"),
    ("(item|place|thread|clock) : WORDS", "{COMMAND} {WORDS}"),
    ("(add|new|create|make) [a] (character|char) WORDS", Advice("Add a character with `pc NAME` or `npc NAME`.")),
    ("(end|close|finish|stop) [the|of] session", "end"),
    ("end [the] [session] [on|with] [a] cliffhanger", "end --cliffhanger"),
    ("session (end|over|is over)", "end"),
    ("(end|close|finish) [the|of] scene", Advice("A scene ends when the next begins: `scene TITLE`.")),
    ("(remove|delete|close|finish|end|complete|drop|solve) [the] [thread|clock] OPEN [thread|clock]", "resolve {OPEN}"),
    ("OPEN [thread|clock] [is] (resolved|done|solved|complete)", "resolve {OPEN}"),
    ("(remove|delete) [pc|npc|item|place] ENTRY", "retire {ENTRY}"),
    ("(undo|star) (that|this|it|last|the last) [one|move|line]", "{COMMAND}"),
    ("undo (that|this|it) (,|-) WORDS", "undo"),
    ("strike FIRST to LAST", "strike {FIRST}-{LAST}"),
    ("(reminder|remember|todo|to do|to self|memo) : WORDS", "note {WORDS}"),
    ("(secret|private) WHO WORDS", "note {LINE}"),
    ("(brb|afk) [WORDS]", "ooc {LINE}"),
    ("(recap|save recap) [to|as] FILE", "recap --output {FILE}"),
    ("recap [as|for] FORMAT", "recap --format {FORMAT}"),
]  # fmt: skip

QUESTIONS: list[Phrasing] = [
    (f"{_SHOW} ({_POINT}|clock|status|state|aspect|counter|hand|card|table|sheet)", "table"),
    (f"{_SHOW} [open] (thread|npc|pc|character|cast|item|inventory|inv|place)", "who"),
    (f"{_SHOW} [gm|secret] (note|secret)", "prep"),
    (f"{_SHOW} (history|move|log)", "log"),
    (f"{_SHOW} command", "help"),
    ("(who|what|where) (is|'s) ENTRY [again|at]", "who {ENTRY}"),
    ("(whos|whats|wheres|whois|show|look up|lookup|describe|info|tell me about|what about) ENTRY [again]",
     "who {ENTRY}"),
    ("who ['s] (have|got|have got|hold|is holding|carry|is carrying|took) ITEM", "who {ITEM}"),
    ("who (play|is playing) WHO", "who {WHO}"),
    ("what (do|is|have|'s) WHO (have|got|carry|carrying|hold|holding)", "who {WHO}"),
    ("what do (we|i|they) know (about|of) ENTRY", "who {ENTRY}"),
    ("[what is] WHO ['s] (aspect|item|inventory|stuff|sheet|status|stats|gear)", "who {WHO}"),
    ("(aspect|item|inventory|status|stats|sheet) [of|for] WHO", "who {WHO}"),
    ("what (aspect|item) do WHO have", "who {WHO}"),
    (f"[how many] ({_POINT}) [do|have|for] [WHO|we|i|they|everyone] [have|got] [left]", "table"),
    (f"WHO ['s] ({_POINT})", "table"),
    ("how (many|much) TALLY [do|have|is] [OWNER] [have|got] [left]", "table"),
    ("how (many|much) KNOWN (do|have) OWNER (have|got) [left]", "table"),
    ("how (full|far|far along) is CLOCK [clock]", "who {CLOCK}"),
    ("(what is|where is|whats|wheres) CLOCK [clock] [at|on]", "who {CLOCK}"),
    ("(is|do) WHO (dead|alive|hurt|wounded|here)", "who {WHO}"),
    ("(who|whos) [is|'s] (here|there|at the table|in the scene|in the party)", "table"),
    ("(whose|whos) turn [is it]", "table"),
    ("(where is we|what scene is this|what scene is it|what scene is we in)", "table"),
    ("(what|which) (thread|quest) (is|do we have) [open|left]", "who"),
    ("what is (open|left)", "who"),
    ("what happen (last time|last session|last week|previously|before)", "previously"),
    ("[recap|recap of] (last time|last session|last week)", "previously"),
    ("what (happen|was that|was the last move|was the last roll|did i type)", "log"),
    ("(how do|how to) [i|we|you] [use|do|add a|add an|make a] HELPED [work] [again]", "help {HELPED}"),
    ("(what|whats) [is|'s] [the] odds [of|for] WORDS", "odds {WORDS}"),
]  # fmt: skip
