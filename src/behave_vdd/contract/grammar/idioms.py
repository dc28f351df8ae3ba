"""Roundabout wordings, each with the plain one that means the same. See `patterns` for the notation.

A pattern starts with the base form of its verb, and `{verb}` in a wording is that verb. The first match is used.
"""

_LEVEL = "(low|lowest|medium|normal|high|highest|urgent|critical|major|minor|trivial|blocker)"
_RESET = "[password] (reset|recovery) (link|email|mail|message)"
_FORGOTTEN = "((forgotten|forgot|lost|reset) [my] password|password (reset|recovery))"
_RIGHTS = "(rights|privileges|access|permissions|status)"
_RECORDS = (
    "(add|submit|save|report|file|log|register|record|enter|post|publish|propose|list|create|raise|store|keep|stash"
    "|share|paste|put forward|pitch|define|set up)"
)
_ANNOUNCES = (
    "(announce|ask|document|describe|explain|write|write up|write down|note|note down|capture|record|share|put)"
)
_ASKS_FOR = "(request|apply for|ask for|book|take)"
_LEAVE = "(leave|holiday|vacation|time off|a day off) <! request>"

_ACCESS = {
    "end (my|the) session": "sign out",
    "become a ... (member|user|customer) [of the {word}] {rest}": "sign up {rest}",
    "(get|obtain|make|create|set up) me an account (called|named) {rest}": "sign up as {rest}",
    "give <! it> {person} an account {rest}": "create an account for {person} {rest}",
    "(get|obtain|make|create) me a {rest}": "create a {rest}",
    "(get|obtain) (a|my own) [new] account {rest}": "create an account {rest}",
    "get (in|into my account) (with|using|as) {rest}": "sign in with {rest}",
    "(get|obtain) a new password {rest}": "ask for a password reset {rest}",
    f"(get|obtain) a {_RESET} [sent|emailed] [to|for] {{value}}": "ask for a password reset for {value}",
    f"(have|send me|email me|get) a {_RESET} [sent|emailed|mailed] [to me]": "ask for a password reset",
    f"(have|send) a {_RESET} [sent|emailed|mailed] to {{value}}": "ask for a password reset for {value}",
    f"(ask|request) ... (send|email|mail) [me] a {_RESET} {{rest}}": "ask for a password reset {rest}",
    f"(ask for|request) a {_RESET} [to be] (sent|emailed|mailed) to {{value}}": "ask for a password reset for {value}",
    f"(ask for|request) a {_RESET} [to be] (sent|emailed|mailed) [to me]": "ask for a password reset",
    "(tell|say|report) ... (forgot|forgotten|lost) my password": "ask for a password reset",
    f"(use|go through|start|follow|complete) the {_FORGOTTEN} [form|page|option|feature|flow|process] {{rest}}": (
        "ask for a password reset {rest}"
    ),
    "(follow|open|click|click on) its link": "follow the link in the email",
    "use the (forgotten|forgot|lost) password link {rest}": "ask for a password reset {rest}",
    "(set|choose|pick|create|make|give me) (a|the|my) [new] password [of|to|as] {value} {rest}": (
        "change my password to {value} {rest}"
    ),
    "(set|choose|pick|use|make) {value} [as|for] (a|the|my) [new] password {rest}": (
        "change my password to {value} {rest}"
    ),
    "(activate|confirm|verify) (it|my account|the account) (from|with|via|through|using) ... (link|email|inbox) ...": (
        "confirm my account"
    ),
}
_CHANGES = {
    "take (ownership|charge) of {it}": "assign {it} to me",
    "take responsibility for {it}": "assign {it} to me",
    "(take on|take over|pick up) {it} [me]": "assign {it} to me",
    "(take|pick) {it} (on|up|over) [me]": "assign {it} to me",
    "(put|place) {person} in charge of {it}": "assign {it} to {person}",
    "make {person} responsible for {it}": "assign {it} to {person}",
    "make {person} its {field}": "change its {field} to {person}",
    "make {person} the <{field}|{kind}> {other} (of|for|on) {it}": "change the {other} of {it} to {person}",
    "(set|appoint|assign) {person} as the <{person} (of|for|on)> {other} (of|for|on) {it}": (
        "change the {other} of {it} to {person}"
    ),
    "(put|place) {it} on hold": "mark {it} as on hold",
    "(put|make|set|take|push|bring) {it} (live|online)": "publish {it}",
    "make {it} (visible|available) to [the|all] (public|visitors|readers|everyone)": "publish {it}",
    "take {it} offline": "unpublish {it}",
    "(turn|convert|switch|set|move|put|revert|return|change|take) {it} back (into|to) [a] draft [status]": (
        "unpublish {it}"
    ),
    "stop following {it}": "unfollow {it}",
    "stop watching {it}": "unwatch {it}",
    "stop (receiving|getting) {it}": "unsubscribe from {it}",
    "(start|begin) following {it}": "subscribe to {it}",
    "(start|begin) watching {it}": "watch {it}",
    "(start|begin) (work|working) on {it}": "start {it}",
    "bring {it} up to date {rest}": "update {it} {rest}",
    "(fix|correct) (the|a) spelling of {text} to {text2} {rest}": "correct {text} to {text2} {rest}",
    "(fix|correct) (the|a) (typo|spelling|mistake|error|spelling mistake) (in|of|on) {it}": "correct {it}",
    "(reprioritise|reprioritize|prioritise|prioritize) {it} (as|to) {other}": "change the priority of {it} to {other}",
    f"(escalate|downgrade|upgrade|de-escalate) {{it}} to <{_LEVEL}> {{word}} [priority]": (
        "change the priority of {it} to {word}"
    ),
    "reclassify {it} as [a] {other}": "change the type of {it} to {other}",
    "(recategorise|recategorize) {it} (as|under|to) {other}": "change the category of {it} to {other}",
    "describe {it} (as|with) {text}": "change the description of {it} to {text}",
    "(extend|expand|supplement) {it} with [(a|the) ... (line|sentence|paragraph|text) [saying]] {text}": (
        "append {text} to {it}"
    ),
    "give {it} (a|the) [new|better|clearer|different] (name|title) [:|of] {value}": "rename {it} to {value}",
    "(record|note|enter|save|put in) {it} 's new {field} [as|:] {name}": "change {it} 's {field} to {name}",
    "(record|note|enter|save|put in) my new {field} [as|:] {name}": "change my {field} to {name}",
    "(revert|restore|roll back|roll) {it} [back] to (its|the) (previous|earlier|prior) (version|revision|state)": (
        "revert {it}"
    ),
    "(revert|undo|roll back) (the|my) (last|latest|most recent) (change|edit) (to|on|of) {it}": "revert {it}",
    f"(give|grant) {{person}} {{word}} {_RIGHTS}": "update {person} with {word} rights",
    f"(revoke|remove|take away|withdraw) {{it}} 's {{word}} {_RIGHTS}": "update {it} with no {word} rights",
    f"(revoke|remove|take away|withdraw) [the] {{word}} {_RIGHTS} (from|of) {{it}}": (
        "update {it} with no {word} rights"
    ),
    "promote {it} to [a] {other}": "change the role of {it} to {other}",
    "(tick off|check off|cross off) {it} as (done|complete|completed|finished)": "mark {it} as done",
    "(hide|keep) {it} from (others|other people|everyone else|the public|visitors|strangers)": "make {it} private",
    "(cc|copy|copy in) {name} (on|in on|into|to) {it}": "update {it} with the cc including {name}",
    "(target|plan) {it} (at|for) [the] (milestone|release) {value}": "change the milestone of {it} to {value}",
    "(point|redirect|repoint) {it} (to|at) {value}": "change the url of {it} to {value}",
    "(note|record) that {it} (is|are) now {other}": "change {it} to {other}",
    "(note|record) that i have <read|finished|paid|completed> {word} {it}": "mark {it} as {word}",
    "say yes to {it}": "accept {it}",
    "say no to {it}": "decline {it}",
    "pull {it} (out of|from) the {word}": "withdraw {it}",
    "go live with {it}": "publish {it}",
    "(withdraw|pull|remove) {it} from the (public|live) (site|website)": "unpublish {it}",
    "shelve {it} (under|on|in) {text}": "add {it} to the shelf {text}",
    "(annotate|classify) {it} as {other}": "label {it} as {other}",
    "retag {it} from {value} to {value2}": "replace the tag {value} with {value2} on {it}",
    "(delete|remove) {it} from (all|every) [of] [my|the] {kind}": "delete {it}",
    "(ask for|request|have) (the|a) {kind} [to be] (sent|emailed) again": "resend the {kind}",
    "(ask for|request|have) (the|a) {word} (email|mail|link) [to be] (sent|emailed) again": "resend the {word} email",
    "rsvp [yes] (to|for) {it}": "attend {it}",
    "have {it} (removed|deleted|taken off)": "delete {it}",
    "have {it} renamed {rest}": "rename {it} {rest}",
    "(update|edit|amend|revise|change|extend) {it} to [also] (mention|include|add|note) [that] {text}": (
        "append {text} to {it}"
    ),
    "(update|edit|amend|revise|change) {it} to be (titled|called|named) {text}": "rename {it} to {text}",
    "(change|update|correct) where {it} (points|leads|links) [to] {rest}": "change the url of {it} to {rest}",
    "ask to be (notified|told|emailed|alerted) (of|about) [new] {word} (to|on|in) {it}": "subscribe to {it}",
    "mark {it} as (one|something|a {word}) i have [already] {word2}": "mark {it} as {word2}",
    "remove {person} as the (assignee|owner) of {it}": "unassign {it}",
    "unassign me from {it}": "unassign {it}",
    "(choose|pick|select) the {field} {text} for the {kind} {text2}": (
        "change the {field} of the {kind} {text2} to {text}"
    ),
    "keep <! a> {it} to me": "make {it} private",
    "keep <! a> {it} [as] [a] {state}": "make {it} {state}",
    "(pin|stick) {it} (to|at) the top [of the {word}]": "pin {it}",
    "(cast|place) (a|my) vote {rest}": "vote {rest}",
    "opt out of {it}": "unsubscribe from {it}",
    "apply {it} to (my|the) (basket|cart|bag|order)": "apply {it}",
    "(change|update|edit|move|set) {it} to <start|end> {word} (on|at) {date}": "change the {word} of {it} to {date}",
    "take {it} out of <service|use|stock> {word}": "mark {it} as out of {word}",
    "transfer [the] ownership of {it} to {person}": "change the owner of {it} to {person}",
    "(give|grant) {person} access to {it}": "share {it} with {person}",
    "(record|enter) {value} as the {field} (of|for) {it}": "change the {field} of {it} to {value}",
    "(note|record) that <the> {it} (has|have) been {word}": "mark {it} as {word}",
    "(change|update|set) the {field} and [the] {field2} (of|for) {it} to {value} and {value2}": (
        "change the {field} of {it} to {value} and the {field2} to {value2}"
    ),
    "(change|update|set) <the|my|its> {it} and [the|my|its] {field} to {value} and {value2}": (
        "change {it} to {value} and the {field} to {value2}"
    ),
    "(hand in|turn in) <(the|my) ... (assignment|essay|homework|quiz|timesheet)> {it}": "submit {it}",
    "check {it} back in": "check in {it}",
    "toggle {it} on": "turn on {it}",
    "toggle {it} off": "turn off {it}",
    "(change|set|switch) {it} from {word} to {word2} {field}": "change the {field} of {it} from {word} to {word2}",
    "(add|put) {person} (to|on) the <cc|nosy|watchers|watcher> {word} [list|field] (of|on|for) {it}": (
        "update {it} with the {word} including {person}"
    ),
}
_WRITING = {
    "(create|write|add|publish|post|make|start|submit|set up) my [very] first {kind} {rest}": "{verb} a {kind} {rest}",
    "let {person} know (on|in) {it} [that] {text}": "reply to {it} with {text}",
    "(tell|ask|thank|answer|update|inform) {person} (on|in) {it} [that|with|saying] [:|,] {text}": (
        "reply to {it} with {text}"
    ),
    "(tell|ask) {person} [that] {text} (on|in) <the|my|it|{name}> {it}": "reply to {it} with {text}",
    "let {person} know [that] {text} {rest}": "tell {person} saying {text} {rest}",
    "(join|join in|contribute to|take part in|weigh in on|chime in on) {it} (with|saying) [the {kind}] {text}": (
        "reply to {it} with {text}"
    ),
    "(say|write|post) {text} in (reply|response|answer) to {it}": "reply to {it} with {text}",
    "(say|write) {text} (on|in|under) <the|my|it|{name}> {it}": "post {text} in {it}",
    "(log|record|track|book|enter|add) {value} <hours|hour|minutes> {word} (against|on|to|for) {it}": (
        "create a time entry with {value} {word} in {it}"
    ),
    "(chip in|chime in|weigh in|join in) (on|to) {rest}": "reply to {rest}",
    "reply to {person} (in|on|under) {rest}": "reply to {rest}",
    "(answer|respond to|reply to) the call for {word} with {rest}": "submit {rest}",
    "(give|extend|equip) {it} [with] a [new] <[{name}|{word}] (column|field|index|option|section)> {kind} <called"
    "|{text}> {rest}": ("add a {kind} {rest} to {it}"),
    "add to {it} (that|:) {text}": "add {text} to {it}",
    "(add|create) a {kind} [to the {word}] from [the file] {file}": "upload the {kind} {file}",
    "(save|store|keep) (the|my|this) <search|query|filter> {word} ... as {text}": "create a {word} called {text}",
    "(link|connect|attach) a [second|additional|new] (address|email|email address) {rest}": (
        "add an email address {rest}"
    ),
    "(store|save|record|enter|add) {name} 's (details|information|contact details) {rest}": (
        "add a contact {name} {rest}"
    ),
    f"{_ASKS_FOR} {_LEAVE} {{rest}}": "request a leave request {rest}",
    f"{_ASKS_FOR} <! a|the|my> {{word}} {_LEAVE} {{rest}}": "request a leave request {rest} , with the type {word}",
    "(submit|send) {it} for (approval|review|sign-off)": "submit {it}",
    "(give|rate) {it} {value} (star|stars) (with|and) <(the|a) (review|comment|text|title)> {rest}": (
        "review {it} with the rating {value} and {rest}"
    ),
    "(create|make|add) a {kind} for {text} of {rest}": "{verb} a {kind} for {text} , on {rest}",
    "add {it} to (his|her) (record|chart|file) {rest}": "add {it} to her {rest}",
    "(transfer|move) (money|funds) {rest}": "create a transfer {rest}",
    "apply <a> {it} (to|on) {other}": "add {it} to {other}",
    "place an order for <{number} [of|x] {name}> {rest}": "buy {rest}",
    "(add|put|enter|save) {name} (to|in|into) (the|my) (address|phone) book {rest}": "add a contact {name} {rest}",
    "add what ... (to|on) {it} : {text}": "add {text} to {it}",
    "(save|keep|store) the (page|article|site) at {value} {rest}": "save {value} {rest}",
    "shorten [the (url|link|address)] {value} {rest}": "create a link {value} {rest}",
    "treat me to {rest}": "buy {rest}",
    "bookmark (the|a|this) {kind} at {value} {rest}": "bookmark {value} {rest}",
    "(get in touch with|reach out to|write to) {rest}": "contact {rest}",
    "ask for (help|support|assistance) <with|about|,> {rest}": "create a ticket {rest}",
    f"{_ANNOUNCES} ... {{text}} (in|on|as|with) a {{kind}} {{rest}}": "create a {kind} {rest} , saying {text}",
    f"{_ANNOUNCES} <! it|them|both> ... (in|on|as) a {{kind}} <called|named|titled"
    f"|{{text}}> {{rest}}": "create a {kind} {rest}",
    "introduce me (with|in) a {kind} {rest}": "create a {kind} {rest}",
    "introduce me (in|on) {it} (with|in) a {kind} {rest}": "create a {kind} {rest} , in {it}",
    f"{_RECORDS} [that|the (address|url|page)] {{name}} as <! a "
    f"(draft|favourite|favorite|attachment)> a {{kind}} {{rest}}": ("{verb} a {kind} {name} {rest}"),
    "add {value} as (a|my) ... (email|e-mail) [address]": "add an email address {value}",
    "(make|set) {value} [as] (my|the) {state} {field}": "make the {field} {value} {state}",
    "(set|use) {name} as (my|the|its) <... (picture|photo|avatar|logo|image|cover)> {other}": (
        "upload {name} as the {other}"
    ),
}
_LOOKING = {
    "(do|run|perform|make|carry out|start) a [quick] search {rest}": "search {rest}",
    "(search|look|hunt) for (anything|everything|information|something|whatever) "
    "(about|on|mentioning|that mentions) {it}": ("search for {it}"),
    "(open|view|browse|list|see|show|display|look at|export|download|find|search|look up|look for) [only] all "
    "[of] {it}": ("{verb} {it}"),
    "(show|list|display|view|see) only <[the|my] ({word}|{name}) {kind}> {it}": "filter for {it}",
    "(show|list|display|view|see) only {it}": "{verb} {it}",
    "filter [{it}] to (show|list|display|see) [only] {other}": "filter {it} for {other}",
    "filter [{it}] (to|for|by) (those|the ones) (that|which) are {other}": "filter {it} for {other}",
    "(set|change) the {field} filter to <between|from> {rest}": "filter by {field} {rest}",
    "(set|change) the {field} filter to {text}": "filter by {field} {text}",
    "(set|change) the date range [to] <between|from> {rest}": "filter {rest}",
    "(list|view|show|display|see) {it} (sorted|ordered) by {rest}": "sort {it} by {rest}",
    "(list|rank|arrange) [the|my] {word} by <! {name}> {rest}": "sort the {word} by {rest}",
    "(open|view|see|look at) the details (for|on) {it}": "open {it}",
    "apply the {text} filter with [the value] {text2}": "filter by {text} {text2}",
    "apply the filter {text}": "filter by {text}",
    "apply the {text} filter": "filter by {text}",
    "(change|set|switch) the (sort order|sorting|sort) to {it}": "sort by {it}",
    "(go|navigate|jump) to page {number} of [the] {word}": "click {number}",
    "(load|show) more [{word}]": "click more",
    "(open|follow|click|click on|pick|choose|select) the [first|top|matching|best] [search] (result|hit|match)": (
        "follow the result"
    ),
    "(look through|go through|browse|scan) the {kind} for the one {rest}": "find the {kind} {rest}",
    "(find|search for|look for|look up|see|list) (everything|anything|something) [i] <tagged|by> {rest}": (
        "search {rest}"
    ),
    "(view|list|see|show|open|browse|look at) the {kind} (that|which) are [still] {word}": "open the {word} {kind}",
    "query the {word} with {text}": "run the query {text}",
    "move (backward|backwards|back) one page": "go back",
    "select by (text|value|label) {rest}": "select {rest}",
    "(clear|empty) [the] (field|box|input) {text}": "fill in {text} with nothing",
    "(clear|empty) [the] {text} (field|box|input)": "fill in {text} with nothing",
    "leave [the] {text} [field] (empty|blank)": "fill in {text} with nothing",
    "leave [the|my] {field} [field] (empty|blank)": "fill in {field} with nothing",
    "(click|follow|press) [on] the (link|button) with (text|label) [that contains|containing] {text}": "click {text}",
    "look up {it} 's {field}": "find out the {field} of {it}",
    "(save|get|grab|take|fetch) a (copy|backup) of {it}": "download {it}",
    "(save|get|grab|take|fetch|download) a {name} [copy|version|export] of {it}": "download {it} as {name}",
    "move (the|my) (mouse|pointer|cursor) (over|to|onto) {it}": "hover over {it}",
    "(pay for|buy|order) (everything|the items|what is) in (my|the) (cart|basket|bag) {rest}": "check out {rest}",
    "(get|grab|fetch) {it} (as|in) {other}": "download {it} as {other}",
}
IDIOMS = _ACCESS | _CHANGES | _WRITING | _LOOKING

# A statement that only goes on to say what the one before it holds: "…, choosing High as its priority".
FOLLOW_ONS = {
    "(leave|keep|accept) (everything|all|the rest|the other|the remaining|the default|the defaults"
    "|its default) ...": "",
    "(confirm|accept|agree) [it|this|that|the (dialog|prompt|warning|confirmation)] [(when|if) (asked|prompted)]": "",
    "(say|note|explain|state|ask|mention|write|report|suggest|tell {person}) [there|in it] [that] [:|,] {text}": (
        ", saying {text}"
    ),
    "leave [the|my|its] {field} [field] (empty|blank)": ", with no {field}",
    "end (on|at) {date}": ", ending on {date}",
    "confirm (the current one|my current password|that i ...)": "",
    "(describe|explain|summarise|summarize) (it|the {word}) [as|with] [:] {text}": ", with the description {text}",
    "leave {value} as (my|the|a) {other}": ", with {value} as the {other}",
    "(give|assign) (it|them|him|her) <a|the|{field}> {rest}": ", with {rest}",
    "(add|leave|write|post|include) (a|the) [short|brief] <comment|note|message|reason> {rest}": ", with the {rest}",
    "(choose|pick|select|use|enter|type|type in|give|provide|supply|specify|put|include|fill in|quote) {rest}": (
        ", with {rest}"
    ),
}

# The same, for something new only.
CONTENTS = {
    "(write|put|type|enter|add|say) {text} (in|on|into|inside) it": ", saying {text}",
    "(move|transfer|take|charge) {money} from {rest}": ", for {money} from {rest}",
    "(rate|rank|class|classify) it [as] {state}": ", as {state}",
    "(keep|leave|save) it [as] [a] {state}": ", as {state}",
}

# What may follow a request for a password reset.
NEW_PASSWORD = {"(change|set) [(it|my password) to] <{value}> {rest}": ", with the new password {rest}"}

# Tried when nothing else reads: whatever the verb, only something new is given a name.
LAST_RESORTS = {
    "(apply|ask|request|answer|respond|reply|get|let|tell|introduce|share|announce|contribute|join|help|start|take)"
    " ... (with|in|as|through|via) a {kind} [,] <called|named|titled|entitled> {rest}": "create a {kind} {rest}",
}

# A purpose that says what the thing should hold.
WISHES = {
    "because [of] {text}": ", with the reason {text}",
    "so [that] (it|they) (is|are|becomes) [now] (called|named|titled) {it}": "called {it}",
    "so [that] (it|the {word}) [now|correctly] (says|reads|states) {it}": "saying {it}",
    "so [that] (it|they) (is|are|stays|becomes|remains) [now] {state}": ", with {state}",
    "so [that] it [also] (mentions|includes|contains|ends with) {text}": ", including the line {text}",
    "so [that] (only i|only me|nobody else|no one else) can (see|read|view|find) (it|them)": ", with private",
    "so [that] it (mentions|shows|gives|has) {it} (instead of|rather than) {other}": "saying {it} instead of {other}",
    "so [that] it [now] (has|shows|gives|lists) {it}": ", with {it}",
    "so [that] <the|its|my> {it} (is|are|becomes|says|reads|shows) [now] {other}": ", with {it} : {other}",
}
