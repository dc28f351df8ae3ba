"""The verbs that customers use on the web, grouped by the way their sentences are built."""

from behave_vdd.language.words import listed, stem

_SENSES = {
    "sign-in": """sign in, sign into, sign on, log in, log into, log on, log onto, login, logon, signin, log-in,
        sign-in, authenticate, sign back in, log back in, sign back into, log back into""",
    "sign-out": "sign out, log out, log off, sign off, logout, signout, log-out, sign-out",
    "sign-up": "sign up, signup, sign-up, register, enrol, enroll",
    "recover": "recover, regain, get back into, get back in, reset",
    "create": """create, write, write up, write down, jot, jot down, note, note down, compose, draft, author, set up,
        setup, start, begin, file, report, raise, log, record, post, put up, draw up, define, build, generate, propose,
        suggest, plan, book, reserve, schedule, lodge, establish, found, launch, kick off, spin up, prepare, capture,
        store, keep, introduce, issue, pen, onboard, provision, pitch, organise, organize, arrange, throw together,
        put together, key in, type up, contribute, bookmark, initiate, form, declare, catalogue, pencil in, put forward,
        put in, send in, hand in, start up, start off, whip up, knock up, scribble, scribble down, invoice, stock,
        stash, hire, enlist, mint, design, produce, assemble, compile, curate, craft, flag up, post up, commission,
        rent""",
    "add": "add, put, place, insert, include, drop, pop, throw, toss, stick, append, prepend, tack, enrich",
    "change": """change, update, edit, modify, correct, fix, amend, adjust, alter, revise, rewrite, reword, tweak,
        switch, increase, decrease, lower, reduce, bump, bump up, cut, extend, shorten, overwrite, put right, rectify,
        customise, customize, configure, rephrase, rework, limit, mark down, boost, swap, replace, substitute,
        refine, polish, improve, clarify, personalise, personalize, slash, up, push up, bring down, reprice, cap""",
    "set": "set, specify, provide, supply",
    "rename": "rename, retitle, relabel, name, call, title",
    "assign": "assign, reassign, hand, hand over, hand off, delegate, allocate, pass, pass on",
    "give": "give, grant",
    "mark": "mark, flag",
    "make": "make",
    "tag": "tag, label, categorise, categorize, classify, retag",
    "move": """move, transfer, relocate, shift, reschedule, postpone, push, push back, bring forward, refile, advance,
        progress""",
    "rate": "rate, score",
    "reply": "reply, comment, respond, answer, remark, write back, follow up",
    "delete": """delete, remove, get rid of, throw away, throw out, erase, discard, trash, bin, destroy, purge, wipe,
        wipe out, scrap, ditch, take off, take out, take away, take down, strike, strike off, do away with, dispose of,
        axe, nuke, chuck, junk, prune, clear, clear out, empty, eliminate, kick, kick out, weed out, toss out, strip,
        blank, blank out""",
    "open": """open, go, navigate, visit, view, browse, look at, look through, head, head over, go over, see, show,
        display, read, inspect, pull up, bring up, call up, access, list, explore, jump, get to, proceed, reach,
        land on, arrive, load, consult, have a look at, take a look at, look into, look over, check on, drill into,
        examine, skim, scroll, read through, read up on, peek at, glance at, go through, click through, open up,
        drill down, move on, pop over, flip through, leaf through""",
    "search": """search, look for, look up, find, seek, hunt for, hunt down, locate, query, track down, dig up,
        shop for, browse for, look, hunt, dig out, scan for, search through""",
    "filter": "filter, narrow, narrow down",
    "sort": "sort, re-sort",
    "find-out": "find out, learn, discover, work out, figure out, determine, know, wonder",
    "buy": "buy, purchase, order, pay, check out, checkout",
    "upload": "upload, attach, import",
    "download": "download, export",
    "send": """send, send out, send off, email, e-mail, mail, message, invite, contact, share, forward, tell, notify,
        inform""",
    "ask": "ask, request",
    "follow": "follow",
    "return": "come back, return, go back, revisit, navigate back, head back, get back, move back",
    "click": "click, tap, press, hit",
    "fill": "fill, fill in, fill out, complete, populate",
    "type": "type, type in, enter, input, paste",
    "select": "select, choose, pick, opt for, go with",
    "check": "check, tick",
    "uncheck": "uncheck, untick, deselect, unselect",
    "hover": "hover, mouse over, point at",
    "drag": "drag, drag and drop",
    "reload": "reload, refresh",
    "submit": "submit, save, confirm",
    "use": "use",
    "wait": "wait, pause for",
    "operate": """publish, unpublish, archive, unarchive, approve, reject, decline, accept, deny, refuse, turn down,
        close, reopen, re-open, resolve, cancel, call off, connect, disconnect, link, unlink, enable, disable, turn on,
        turn off, switch on, switch off, activate, deactivate, reactivate, suspend, unsuspend, ban, unban, block,
        unblock, lock, unlock, pin, unpin, star, unstar, like, unlike, dislike, favourite, favorite, upvote, downvote,
        vote, vote up, vote down, subscribe, unsubscribe, unfollow, watch, unwatch, mute, unmute, hide, unhide, join,
        leave, quit, restore, revert, roll back, undo, redo, undelete, duplicate, copy, clone, fork, merge, withdraw,
        retract, revoke, renew, upgrade, downgrade, promote, demote, escalate, claim, take, release, ship, dispatch,
        refund, void, waive,
        settle, settle up, reconcile, finish, finalise, finalize, verify, validate, acknowledge, dismiss,
        snooze, pause, resume, stop, restart, retry, run, execute, sync, synchronise, synchronize, install, uninstall,
        deploy, apply, redeem, resend, regenerate, rotate, preview, print, expand, collapse, toggle, skip,
        continue, agree, opt in, opt out, tick off, check off, cross off, check in, unassign, feature, moderate, review,
        attend, rsvp, borrow, lend, play, retire, convert, sign, put on hold, hold, shut, shut down, close out,
        take over, pick up, bring back, reinstate, allow, disallow, protect, unprotect, compare, translate, unshare,
        unflag, unfreeze, freeze, silence, vacuum, truncate, reindex, rebuild, rerun, re-run, re-enable, republish,
        resubmit, reconnect, endorse, recommend, sign off on, shortlist, waitlist, unlist, delist, untag, mothball, end,
        terminate, abandon, discontinue, unarchive, unsnooze, authorise, authorize, reimburse, fulfil, fulfill,
        solve, admit, discharge, prescribe, dispense, restock, write off, reorder, deliver, clock in,
        clock out, top up, deposit, donate, repay, pay off, bid, track, unenrol, unenroll, unregister, dispute""",
    # These are read only as part of an idiom.
    "other": """let, get, obtain, become, do, have, turn, bring, roll, describe, announce, document, explain, say,
        state, mention, thank, tidy, tidy up, clean, clean up, reach out, reprioritise, reprioritize, prioritise,
        prioritize, reclassify, recategorise, recategorize, supplement, perform, carry out, cast, grab, fetch, weigh in,
        chime in, quote, forget, chip in, join in, cc, point, target, shelve, annotate, equip, treat, pull, wire,
        summarise, summarize, complain, de-escalate""",
}
SENSES = {phrase: sense for sense, phrases in _SENSES.items() for phrase in listed(phrases)}
# With a new thing as their object, these make one: "open a ticket", "publish a post".
ALSO_CREATE = listed("""open, publish, submit, save, make, enter, register, leave, request, ask, share, give, take, set,
    list, type, input, supply, provide, place, put, drop, fill in, fill out, run, hold, call, open up, flag,
    document, announce""")
# They tell how things stand or what someone thinks. Nothing on a page is done by them.
STATIVE = listed("""want, need, decide, wish, belong, work, own, notice, realise, realize, think, remember, spot, feel,
    hear, love, enjoy, prefer, believe, agree, disagree, regret, suspect, worry, hope, seem, contain, include, say,
    exist, live, sell, cost, hold, keep, give, get, have, tell, take, lead, point, mention, carry, offer, manage, look,
    care""")
# In a story, these mostly happen away from the product: "having finished the book, I …".
OFF_SCREEN = listed("""finish, move, buy, pay, read, leave, return, come back, get back, fix, resolve, solve, learn,
    see, find, discover, check, review, change, try, use, make, take, give, join, attend, call, start, confirm, verify,
    agree, complete, look, look at, look into, work out, switch, run, play""")
# Beside the verbs above, these start a purpose: "… to track our work".
PURPOSES = listed("""help, avoid, free, remind, reflect, match, prevent, cover, collect, gather, group, house,
    celebrate, encourage, warn, welcome, ensure, meet, stay, be, fit, manage, coordinate, discuss, remember, secure,
    declutter, reward, indicate, signal, highlight, advertise, account, serve, support, try, test, free up, water""")
# These may stand after the object: "throw it away".
PARTICLES = listed("away, out, off, on, up, down, in, back, over, right, together")
_IRREGULAR = listed("""go goes went gone going, use using used, write wrote written, rewrite rewrote rewritten,
    make made, take took taken, get got gotten, give gave given, buy bought, pay paid, send sent, resend resent,
    choose chose chosen, throw threw thrown, find found, leave left, keep kept, build built, begin began begun,
    come came, bring brought, see saw seen, hide hid hidden, tell told, draw drew drawn, withdraw withdrew withdrawn,
    run ran, hold held, undo undoes undid undone, have has had, dig dug, lend lent, stick stuck, know knew known,
    show shown, do does did, overwrite overwrote overwritten, strike struck, become became, say said,
    forget forgot forgotten, end ending ended, add adding added, freeze froze frozen""")
_BASES = {stem(phrase.split()[0]): phrase.split()[0] for phrase in SENSES}
_FORMS = {form: forms.split()[0] for forms in _IRREGULAR for form in forms.split()}


def base_form(word: str) -> str:
    """ "wrote" is "write". Empty for a word that is no form of a known verb."""
    return _FORMS.get(word) or (word if word in SENSES else _BASES.get(stem(word), ""))


def is_participle(word: str) -> bool:
    """Whether the word can follow "have" as its verb."""
    is_unchanged = word in ("set", "put", "read", "reset", "run", "come", "become", "cut", "let", "quit", "shut")
    return (
        is_unchanged
        or word.endswith("ed")
        or (word in _FORMS and not word.endswith(("s", "ing")) and word != _FORMS[word])
    )
