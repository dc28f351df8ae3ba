"""The nouns of the web: kinds of thing, their fields, and the people who use them."""

from behave_vdd.language.words import listed, singular

PEOPLE = listed("""user, customer, visitor, shopper, buyer, client, guest, member, admin, administrator, editor, author,
    owner, manager, moderator, reader, writer, reviewer, agent, colleague, coworker, co-worker, teammate, friend,
    person, employee, staff, speaker, organiser, organizer, attendee, participant, student, teacher, developer, tester,
    reporter, maintainer, subscriber, contributor, collaborator, operator, newcomer, novice, beginner, skeptic, sceptic,
    seller, vendor, supplier, accountant, bookkeeper, librarian, analyst, annotator, superuser, engineer, lead,
    assistant, blogger, flatmate, roommate, volunteer, patient, tenant, applicant, candidate, invitee, recipient,
    requester, submitter, technician, supervisor, approver, viewer, intern, hire, starter, contractor, designer,
    researcher, curator, clerk, founder, parent, traveller, traveler, freelancer, treasurer, webmaster, publisher, host,
    boss, partner, someone, somebody, poster, chair, presenter, learner, player, donor, merchant, co-speaker, co-author,
    maintainer, programmer, marketer, copywriter, journalist, archivist, consultant, coordinator, director, officer,
    specialist, rep, representative, tutor, instructor, coach, doctor, nurse, labeller, labeler, spammer, cashier,
    landlord, recruiter, sysadmin, dba, scientist, commenter, housemate, shopkeeper, secretary, receptionist,
    driver, courier, mechanic, dentist, vet, therapist, trainer, stylist, interviewer, inspector, resident, passenger,
    pupil, borrower, worker, dispatcher, cleaner, practitioner, clinician, physician, salesperson, mentor""")
# Their quoted text is what they say, not what they are called.
REMARKS = listed("""comment, reply, response, answer, remark, message, review, feedback, follow-up, followup, follow up,
    testimonial, status update, internal note, private note""")
DOCUMENTS = listed("""page, note, article, post, document, doc, entry, memo, guide, story, draft, chapter, snippet,
    announcement, newsletter, policy, recipe, tutorial, faq, readme, template""")
PASSAGES = listed("line, text, sentence, paragraph, word, phrase, passage, heading, footnote, wording, bullet")
# One thing carries several of these, so adding or removing one changes the thing.
LABELS = listed("tag, label, keyword, category, role, permission, watcher, assignee, hashtag, genre")
# Existing things join and leave these, and are neither made nor destroyed by it.
MEMBERSHIPS = listed("group, role, shelf, bookshelf, collection, series, playlist, album, milestone, sprint, segment")
BASKETS = listed("cart, basket, bag, trolley, shopping cart, shopping basket, shopping bag")
SHORTLISTS = listed("wishlist, wish list, favourite, favorite, watchlist, watch list, shortlist, comparison")
MEASURES = listed("copy, unit, piece, pack, box, pair, bottle, bag, item, share, case, pallet")
MEETINGS = listed("""appointment, meeting, booking, reservation, call, conversation, session, lesson, interview, visit,
    viewing, consultation""")
# Their lines are records, and not text.
ITEMISED = listed("invoice, order, quote, quotation, estimate, bill, receipt, credit note, requisition, timesheet")
# These have a number rather than a name. They are made for someone, or with someone.
NUMBERED = (ITEMISED - {"bill", "receipt"}) | listed("""appointment, booking, reservation, rental, interview, visit,
    viewing, consultation, shift, shipment, prescription, loan, membership, subscription, leave request, refund""")
# The product as a whole. As a place, it says nothing.
PRODUCT = listed("""site, website, web site, app, application, system, shop, store, wiki, tracker, platform, portal,
    service, tool, helpdesk, help desk, handbook, notebook, issue tracker, bug tracker, cms, online shop, web app,
    intranet, browser, team wiki, company wiki""")
# What a product is for, as a whole. These too say nothing as a place.
WHOLES = listed("database, conference, programme, program, community, ledger")
CONTROLS = listed("""button, link, tab, icon, menu, menu item, menu entry, option, checkbox, check box, box, field,
    input, radio, radio button, dropdown, drop-down, drop down, select, toggle, switch, element, text box, textbox,
    text field, text area, textarea, input field, select box, picker, selector, control, bar, editor""")
SCREENS = listed("""page, screen, section, area, view, tab, panel, form, list, overview, menu, dialog, listing,
    interface""")
THINGS = (
    PEOPLE | REMARKS | DOCUMENTS | LABELS | MEMBERSHIPS
    | listed("""account, profile, project, team, workspace, organisation, organization, company, ticket, issue, bug,
        task, defect, incident, case, request, report, enhancement, todo, to-do, card, board, column, list, checklist,
        item, epic, release, version, component, queue, topic, thread, discussion, question, forum, poll, channel,
        conversation, bookmark, link, feed, subscription, folder, directory, file, attachment, image, photo, picture,
        video, gallery, book, product, order, invoice, bill, expense, payment, transaction, transfer, receipt, budget,
        refund, coupon, voucher, discount, promotion, offer, plan, address, contact, deal, event, meeting, appointment,
        booking, reservation, reminder, calendar, session, talk, proposal, submission, workshop, track, room, venue,
        conference, course, lesson, quiz, survey, form, invitation, invite, notification, alert, key, token, webhook,
        hold, fine,
        integration, rule, filter, query, table, row, record, database, index, view, dataset, dashboard, chart, widget,
        redirect, menu, plugin, block, banner, theme, revision, repository, branch, job, workflow, department, location,
        currency, country, language, brand, variant, shipment, listing, campaign, goal, habit, trip, vehicle, asset,
        device, license, licence, subtask, subpage, annotation, space, notebook, blog, section, slot, shift, series,
        source, method, type, ledger, timesheet, quote, estimate, contract, result, idea, suggestion, complaint,
        problem, enquiry, inquiry, application, property, status, level, class, digest, worksheet, spreadsheet,
        commodity, ebook, e-book, novel, screenshot, avatar, logo, sponsor, badge, certificate, assignment,
        exam, module, vacancy, opportunity, tier, zone, warehouse, seat, desk, resource, variable, environment,
        pipeline, mailbox, preset, macro, trigger, constraint, entity, model, schedule, agenda, playlist, episode,
        podcast, song, pledge, donation, claim, deposit, withdrawal, purchase, sale, charge, credit, loan, feature,
        chore, initiative, interview, visit, viewing, consultation, rental, membership, prescription, quotation,
        requisition, equipment, parcel, flight, inspection, enrolment, enrollment, registration, lease, payslip,
        waiting list, waitlist, standing order, direct debit, time entry, address book, recurring payment,
        recurring transaction, recurring invoice, payee, leave request, holiday request, expense claim, expense report,
        purchase order, sales order, work order, service request, maintenance request, refund request""")
)  # fmt: skip
TICKETS = listed("ticket, issue, bug, defect, report, request, case, problem, incident")
THREADS = listed("topic, thread, discussion, conversation, question")
# A story may call one thing by any of the words in a group.
SAME_KINDS = (
    TICKETS,
    THREADS,
    listed("talk, proposal, submission, session"),
    listed("link, bookmark"),
    listed("page, article, post, entry, document, draft"),
    listed("user, account, member"),
    listed("row, record, entry, contact"),
    listed("transaction, expense, bill, payment, entry"),
)
# Before a thing, these name its kind and not the thing: "the blog post".
KIND_WORDS = listed("""blog, wiki, forum, support, user, bug, feature, help, helpdesk, shipping, billing, delivery,
    calendar, api, access, staff, team, news, discussion, product, customer, journal, pull, merge, payment, email,
    child, discount, coupon, promo, gift, credit, bank, work, time, to-do, todo, web, mailing, admin, talk, saved,
    sub""")

NAME_FIELDS = listed("name, title, subject, summary, headline, heading, subject line, caption")
BODY_FIELDS = listed("""text, body, content, description, message, comment, note, detail, abstract, wording, bio,
    biography, reply, answer, explanation, word, line, sentence, paragraph, remark, response""")
USERNAME_FIELDS = listed("username, user name, login, login name, user id, handle, account name, userid, screen name")
PASSWORD_FIELDS = listed("password, passphrase, pass phrase, passcode, secret, pin, private code, access code")
PEOPLE_FIELDS = listed("""assignee, owner, reporter, author, participant, attendee, recipient, member, payer, reviewer,
    watcher, speaker, guest, paid by, for, cc""")
FIELDS = (
    NAME_FIELDS | BODY_FIELDS | USERNAME_FIELDS | PASSWORD_FIELDS | LABELS | (PEOPLE_FIELDS - {"for", "paid by"})
    | listed("""email, e-mail, mail, email address, e-mail address, address, first name, last name, full name, surname,
        forename, given name, family name, display name, real name, nickname, phone, telephone, mobile, phone number,
        number, fax, street, city, town, state, county, region, province, country, postcode, postal code, post code,
        zip, zip code, company, organisation, organization, department, job title, position, website, homepage, url,
        link, slug, path, code, sku, isbn, id, identifier, reference, price, cost, amount, total, fee, rate, value,
        balance, budget, salary, quantity, stock, count, capacity, size, weight, length, width, height, duration,
        colour, color, currency, date, due date, time, start, end, start date, end date, start time, end time, deadline,
        due, day, first day, last day, birthday, date of birth, birth date, age, year,
        expiry, location, venue, room, priority, severity, urgency,
        status, resolution, type, kind, milestone, component, version, queue, project, group, team, track, level,
        language, locale, time zone, timezone, theme, format, visibility, rating, score, signature, tagline, subtitle,
        excerpt, intro, introduction, footer, header, icon, avatar, logo, image, photo, picture, publisher, series,
        narration, payee, account, gender, reason, limit, threshold, estimate, topic, question, option, choice, parent,
        order, method, source, destination, target, prefix, key, domain, discount, tax, frequency, interval, mode, plan,
        hour, point, alias, memo, purpose, brand, template, layout, folder, right, cc, nosy, initials, pronoun,
        affiliation, occupation, profession, unit, stage, phase, copyright, commit message, edit summary, licence,
        license, edition, blurb, synopsis, cover, instruction, availability, rank, grade, barcode, iban, birthdate,
        dose, dosage, carrier, species, breed, mileage, wage, vat, percentage, cvc, cvv, rent, premium""")
)  # fmt: skip
# These may follow their value: "high priority", "the billing component".
CHOSEN_FIELDS = LABELS | listed("""priority, severity, urgency, status, type, visibility, level, format, resolution,
    component, queue, milestone, track""")
# Words for a state that a thing is in, with the field that holds it. Without a field, it is a switch of its own.
STATES = (
    dict.fromkeys(listed("""private, public, draft, hidden, visible, sticky, pinned, featured, internal, active,
        inactive, confidential, read-only, required, optional, default, primary, recurring, all-day, anonymous, locked,
        unlisted, available, unavailable, staff, superuser, unread, unique, mandatory, billable"""), "")
    | dict.fromkeys(listed("urgent, critical, major, minor, trivial, blocker"), "priority")
)  # fmt: skip
# They colour a noun without narrowing it.
COLOURING = listed("""new, brand, brand-new, fresh, own, existing, old, outdated, obsolete, stale, unwanted, unused,
    short, quick, little, small, simple, brief, whole, entire, same, current, following, given, additional, extra,
    further, mistaken, mistyped, misspelled, misspelt, wrong, incorrect, correct, right, valid, usual, shared,
    interesting, useful, helpful, friendly, nice, particular, specific, very, newly, created, separate, personal, free,
    initial, upcoming, spam, abusive, offensive, rude, dead, redundant, unneeded, unnecessary, leftover, abandoned,
    retired, former, accidental, deleted, stray, bogus, junk, off-topic, overdue, outstanding, pending, long, detailed,
    proper, good, great, handy, important, serious, annoying, nasty, polite, formal, single, ordinary, dedicated,
    filtered""")
# They pick by position or take several, which no plan can say.
SELECTORS = listed("""first, second, third, last, latest, newest, oldest, next, previous, top, bottom, cheapest, most,
    least, all, every, each, any, some, other, both, several, many, few, remaining, random, best, biggest, largest,
    smallest, no, only, invalid, longest, shortest, highest, lowest, earliest, recent, rest, half, whichever, whoever,
    whatever, something, anything, everything, nothing, different, duplicate, cheaper, better""")
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
    )
}


def among(words: str, nouns: frozenset[str]) -> bool:
    """Whether the words, singular or plural, are one of the nouns."""
    return words in nouns or singular(words) in nouns


def ends_in(words: str, nouns: frozenset[str]) -> bool:
    """Whether the head of the phrase is one of the nouns: "new password" ends in "password"."""
    parts = words.split()
    return any(among(" ".join(parts[-size:]), nouns) for size in (1, 2, 3))
