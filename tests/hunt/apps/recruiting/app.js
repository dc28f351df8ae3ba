const STAGES = ['Applied', 'Screening', 'Interview', 'Offer', 'Hired'];
const SORTS = [['name_asc', 'Name (A to Z)'], ['applied_desc', 'Newest first'], ['salary_desc', 'Expected salary (high to low)'], ['salary_asc', 'Expected salary (low to high)']];
const SETTINGS = [['new_applicant', 'New applicant alerts', 'An email whenever someone applies.'], ['daily_digest', 'Daily digest', 'A summary of the pipeline each morning.'],
  ['weekly_digest', 'Weekly digest', 'A summary of the pipeline each Monday.'], ['reminders', 'Interview reminders', 'An email one hour before each interview.']];
let S, signedIn, ids = [], turn = 0, typing;
const $ = s => document.querySelector(s);
const esc = s => String(s ?? '').replace(/[&<>"]/g, c => `&#${c.charCodeAt(0)};`);
const one = (kind, id) => S[kind].find(x => x.id == id);
const drop = (kind, id) => { S[kind] = S[kind].filter(x => x.id != id); };
const param = k => new URLSearchParams(location.search).get(k) || '';
const day = d => new Date(d + 'T12:00').toLocaleDateString('en-GB', {day: 'numeric', month: 'short', year: 'numeric'});
const money = n => +n ? '£' + (+n).toLocaleString('en-GB') : '—';
const shown = () => ids.map(id => one('candidates', id)).filter(Boolean);

async function api(method, path, body) {
  const r = await fetch('/api/' + path, {method, headers: {'Content-Type': 'application/json'}, body: body && JSON.stringify(body)});
  const data = await r.json();
  if (!r.ok) throw new Error(data.error);
  return data;
}
function toast(text, bad) {
  const el = Object.assign(document.createElement('div'), {className: 'toast' + (bad ? ' bad' : ''), textContent: text});
  el.setAttribute('role', bad ? 'alert' : 'status');
  $('#toasts').append(el);
  setTimeout(() => el.remove(), 5000);
}
// Show the change at once, and roll it back if the server refuses.
async function optimistic(change, request, message) {
  const before = structuredClone(S);
  change(); render();
  try { await api(...request); toast(message); return true; } catch (e) { S = before; render(); toast(e.message, true); }
}

const options = (list, value) => list.map(([v, t]) => `<option value="${esc(v)}"${v == value ? ' selected' : ''}>${esc(t)}</option>`).join('');
const pairs = kind => S[kind].map(x => [x.id, x.name || x.title]);
const input = (name, label, value, type = 'text', extra = '') => `<div class="field"><label for="f-${name}">${label}</label><input id="f-${name}" name="${name}" type="${type}" value="${esc(value)}" ${extra}></div>`;
const select = (name, label, list, value = '') => `<div class="field"><label for="f-${name}">${label}</label><select id="f-${name}" name="${name}" required>${options([['', 'Select…'], ...list], value)}</select></div>`;
const button = (act, id, text, cls = '') => `<button type="button" class="${cls}" data-act="${act}" data-id="${id}">${text}</button>`;
const menu = (name, id, items) => `<div class="menu-wrap"><button class="icon" data-act="menu" aria-haspopup="menu" aria-expanded="false" aria-label="Actions for ${esc(name)}">⋯</button><div role="menu" hidden>${
  items.map(([act, text, arg]) => `<button role="menuitem" data-act="${act}" data-id="${id}" data-arg="${arg || ''}">${text}</button>`).join('')}</div></div>`;
const table = (heads, rows) => `<table><thead><tr>${heads.map(h => `<th scope="col">${h || '<span class="sr-only">Actions</span>'}</th>`).join('')}</tr></thead><tbody>${rows.map(r => `<tr>${r.map(c => `<td>${c}</td>`).join('')}</tr>`).join('')}</tbody></table>`;
const head = (title, extra = '') => { document.title = title + ' · Hireloop'; return `<div class="head"><h1>${esc(title)}</h1>${extra}</div>`; };
const tagsOf = c => c.tags.map(t => one('tags', t)).filter(Boolean);
const chips = c => tagsOf(c).map(t => `<span class="chip">${esc(t.name)}</span>`).join(' ');
const link = c => `<a href="/candidates/${c.id}">${esc(c.name)}</a>`;
const jobOf = c => esc(one('jobs', c.job).title);
const candidateMenu = c => menu(c.name, c.id, [['editCandidate', 'Edit'], ...STAGES.filter(s => s != c.stage).map(s => ['move', 'Move to ' + s, s]), ['move', 'Reject', 'Rejected'], ['deleteCandidate', 'Delete']]);
const jobFilter = () => `<label for="job-filter">Filter by job</label><select id="job-filter" data-param="job">${options([['', 'All jobs'], ...pairs('jobs')], param('job'))}</select>`;

function modal(title, body, verb, submit, cls = 'primary') {
  const d = document.createElement('dialog');
  d.setAttribute('aria-labelledby', 'dialog-title');
  d.innerHTML = `<form><h2 id="dialog-title">${esc(title)}</h2>${body}<p class="error" role="alert" hidden></p><div class="actions"><button type="button" class="cancel">Cancel</button><button class="${cls}">${verb}</button></div></form>`;
  document.body.append(d);
  d.onclose = () => d.remove();
  d.querySelector('.cancel').onclick = () => d.close();
  d.firstChild.onsubmit = async e => {
    e.preventDefault();
    try { await submit(Object.fromEntries(new FormData(e.target))); d.close(); render(); }
    catch (err) { Object.assign(d.querySelector('.error'), {hidden: false, textContent: err.message}); }
  };
  d.showModal();
}
const confirmDelete = (title, name, run) => modal(title, `<p><strong>${esc(name)}</strong> will be removed. This cannot be undone.</p>`, 'Delete', () => { run(); }, 'danger');

const results = {
  pipeline: () => `<div class="board">${STAGES.map(s => { const cs = shown().filter(c => c.stage == s);
    return `<section class="column" data-stage="${s}" aria-label="${s}"><h2>${s} <span class="count">${cs.length}</span></h2><ul class="cards">${cs.map(c =>
      `<li class="card" draggable="true" data-card="${c.id}">${candidateMenu(c)}<h3>${link(c)}</h3><div class="muted">${jobOf(c)}</div>${chips(c)}</li>`).join('')}</ul></section>`; }).join('')}</div>`,
  candidates: () => !shown().length ? '<p>No candidates match.</p>' : `<p class="muted">${shown().length} candidate${shown().length == 1 ? '' : 's'}</p>` +
    table(['Name', 'Email', 'Job', 'Stage', 'Expected salary', 'Tags', ''], shown().map(c => [link(c), esc(c.email), jobOf(c), c.stage, money(c.salary), chips(c), candidateMenu(c)])),
};
function profile(c) {
  if (!c) return head('Candidate not found') + '<a href="/candidates">Back to candidates</a>';
  const facts = {Email: esc(c.email), Phone: esc(c.phone) || '—', Job: jobOf(c), Stage: c.stage, Source: esc(c.source), 'Expected salary': money(c.salary), 'Applied on': day(c.applied), Owner: one('users', c.owner).name};
  return '<a href="/candidates">← All candidates</a>' + head(c.name, button('editCandidate', c.id, 'Edit') + candidateMenu(c)) +
    `<dl class="panel">${Object.entries(facts).map(([k, v]) => `<dt>${k}</dt><dd>${v}</dd>`).join('')}</dl>
    <section><h2>Tags</h2>${tagsOf(c).map(t => `<span class="chip">${esc(t.name)}<button class="icon" data-act="untag" data-id="${c.id}" data-arg="${t.id}" aria-label="Remove tag ${esc(t.name)}">×</button></span>`).join(' ')}
    <form class="toolbar" data-form="tag" data-id="${c.id}"><select name="tag" aria-label="Tag" required>${options([['', 'Choose a tag…'], ...pairs('tags').filter(([t]) => !c.tags.includes(t))], '')}</select><button>Add tag</button></form></section>
    <section><h2>Interview notes</h2><ul class="notes">${S.notes.filter(n => n.candidate == c.id).map(n => `<li><strong>${one('users', n.author).name}</strong> <time class="muted" datetime="${n.date}">${day(n.date)}</time><p>${esc(n.text)}</p></li>`).join('')}</ul>
    <form data-form="note" data-id="${c.id}"><div class="field"><label for="note">Note</label><textarea id="note" name="text" required placeholder="How did it go?"></textarea></div><button class="primary">Add note</button></form></section>`;
}
const views = {
  pipeline: () => head('Pipeline', button('editCandidate', '', 'Add candidate', 'primary')) + `<div class="toolbar">${jobFilter()}</div><div id="results">${results.pipeline()}</div>`,
  candidates: id => id ? profile(one('candidates', id)) : head('Candidates', button('editCandidate', '', 'Add candidate', 'primary')) +
    `<div class="toolbar"><input type="search" data-param="q" aria-label="Search candidates" placeholder="Search by name or email" value="${esc(param('q'))}">${jobFilter()}<label for="sort">Sort by</label><select id="sort" data-param="sort">${options(SORTS, param('sort'))}</select></div><div id="results">${results.candidates()}</div>`,
  jobs: () => head('Jobs', button('editJob', '', 'New job', 'primary')) + `<dl class="panel"><dt>Open jobs</dt><dd>${S.jobs.filter(j => j.status == 'Open').length}</dd><dt>Total open positions</dt><dd>${S.totalOpenings}</dd></dl>` +
    table(['Title', 'Department', 'Location', 'Openings', 'Active candidates', 'Status', ''], S.jobs.map(j => [esc(j.title), esc(j.department), esc(j.location), j.openings, `<a href="/pipeline?job=${j.id}">${j.active}</a>`, `<span class="chip">${esc(j.status)}</span>`,
      menu(j.title, j.id, [['editJob', 'Edit'], ...[['Reopen job', 'Open'], ['Pause job', 'Paused'], ['Close job', 'Closed']].filter(x => x[1] != j.status).map(x => ['jobStatus', ...x])])])),
  interviews: () => head('Interviews', button('schedule', '', 'Schedule interview', 'primary')) + table(['Candidate', 'Job', 'Date', 'Time', 'Interviewer', ''],
    S.interviews.filter(i => one('candidates', i.candidate)).sort((a, b) => (a.date + a.time).localeCompare(b.date + b.time)).map(i => { const c = one('candidates', i.candidate);
      return [link(c), jobOf(c), day(i.date), esc(i.time), one('users', i.interviewer).name, menu('interview with ' + c.name, i.id, [['cancelInterview', 'Cancel interview']])]; })),
  tags: () => head('Tags', button('editTag', '', 'New tag', 'primary')) + table(['Name', 'Candidates', ''], S.tags.map(t => [esc(t.name), S.candidates.filter(c => c.tags.includes(t.id)).length, menu(t.name, t.id, [['editTag', 'Rename'], ['deleteTag', 'Delete']])])),
  settings: () => head('Settings') + '<h2>Notifications</h2><p class="muted">Changes are saved automatically.</p>' + SETTINGS.map(([k, label, hint]) =>
    `<div class="setting panel"><div><strong id="l-${k}">${label}</strong><p class="muted">${hint}</p></div><button role="switch" aria-checked="${S.settings[k]}" aria-labelledby="l-${k}" data-act="toggle" data-id="${k}"></button></div>`).join(''),
};
function render() {
  const [, page, id] = location.pathname.split('/');
  $('#app').innerHTML = `<header class="topbar"><strong>Hireloop</strong><nav aria-label="Main">${Object.keys(views).map(v => `<a href="/${v}"${v == page ? ' aria-current="page"' : ''}>${v[0].toUpperCase() + v.slice(1)}</a>`).join('')}</nav>
    <span>${S.me.name} <span class="muted">(${S.me.role})</span></span>${button('signOut', '', 'Sign out')}</header><main>${views[page] ? views[page](id) : head('Page not found')}</main>`;
}
async function load(resultsOnly) {
  const mine = ++turn;
  if (!signedIn) {
    $('#app').innerHTML = `<main class="login panel">${head('Sign in')}<form data-form="login">${input('email', 'Email', '', 'email', 'required autocomplete="username"')}${input('password', 'Password', '', 'password', 'required')}<p class="error" role="alert" hidden></p><button class="primary">Sign in</button></form></main>`;
    return;
  }
  if (['/', '/login'].includes(location.pathname)) history.replaceState(null, '', '/pipeline');
  const [state, rows] = await Promise.all([resultsOnly ? S : api('GET', 'state'), api('GET', 'candidates' + location.search)]);
  if (mine != turn) return;
  S = state; ids = rows.map(c => c.id);
  if (resultsOnly) $('#results').innerHTML = results[location.pathname.slice(1)](); else render();
}
function go(path) { clearTimeout(typing); history.pushState(null, '', path); load(); }
async function refreshTotal() { S.totalOpenings = (await api('GET', 'state')).totalOpenings; }

const actions = {
  editCandidate(id) {
    const c = one('candidates', id) || {source: 'Careers page'};
    modal(id ? 'Edit candidate' : 'Add candidate', input('name', 'Full name', c.name, 'text', 'required') + input('email', 'Email', c.email, 'email', 'required') + input('phone', 'Phone', c.phone, 'tel') +
      select('job', 'Job', pairs('jobs'), c.job) + select('source', 'Source', ['Careers page', 'LinkedIn', 'Referral', 'Agency'].map(s => [s, s]), c.source) + input('salary', 'Expected salary', c.salary, 'number', 'min="0"'), 'Save', async v => {
      if (id) { await api('PATCH', 'candidates/' + id, v); Object.assign(c, v); }
      else { const made = await api('POST', 'candidates', v); S.candidates.push(made); ids.push(made.id); }
      toast(id ? 'Candidate updated' : `${v.name} added`);
    });
  },
  move(id, stage) { const c = one('candidates', id); optimistic(() => c.stage = stage, ['PATCH', 'candidates/' + id, {stage}], `${c.name} moved to ${stage}`); },
  deleteCandidate(id) {
    confirmDelete('Delete candidate?', one('candidates', id).name, async () => {
      const onProfile = location.pathname == '/candidates/' + id;
      if (await optimistic(() => onProfile || drop('candidates', id), ['DELETE', 'candidates/' + id], 'Candidate deleted') && onProfile) go('/candidates');
    });
  },
  untag(id, tag) { const c = one('candidates', id); optimistic(() => c.tags = c.tags.filter(t => t != tag), ['DELETE', `candidates/${id}/tags/${tag}`], 'Tag removed'); },
  editJob(id) {
    const j = one('jobs', id) || {openings: 1};
    modal(id ? 'Edit job' : 'New job', input('title', 'Title', j.title, 'text', 'required') + input('department', 'Department', j.department) + input('location', 'Location', j.location) + input('openings', 'Openings', j.openings, 'number', 'min="0" required'), 'Save', async v => {
      const r = await api(id ? 'PATCH' : 'POST', id ? 'jobs/' + id : 'jobs', v);
      if (id) Object.assign(j, v); else S.jobs.push({...v, ...r, active: 0, status: 'Open'});
      await refreshTotal(); toast('Job saved');
    });
  },
  async jobStatus(id, status) { if (await optimistic(() => one('jobs', id).status = status, ['PATCH', 'jobs/' + id, {status}], 'Job marked as ' + status.toLowerCase())) { await refreshTotal(); render(); } },
  schedule() {
    modal('Schedule interview', select('candidate', 'Candidate', pairs('candidates')) + input('date', 'Date', '', 'date', 'required') + input('time', 'Time', '', 'time', 'required') + select('interviewer', 'Interviewer', pairs('users')), 'Schedule', async v => {
      S.interviews.push({...v, ...await api('POST', 'interviews', v)}); toast('Interview scheduled');
    });
  },
  cancelInterview(id) { optimistic(() => drop('interviews', id), ['DELETE', 'interviews/' + id], 'Interview cancelled'); },
  editTag(id) {
    const t = one('tags', id);
    modal(id ? 'Rename tag' : 'New tag', input('name', 'Name', t?.name, 'text', 'required'), 'Save', async v => {
      const r = await api(id ? 'PATCH' : 'POST', id ? 'tags/' + id : 'tags', v);
      if (t) t.name = v.name; else S.tags.push(r);
      toast('Tag saved');
    });
  },
  deleteTag(id) { confirmDelete('Delete tag?', one('tags', id).name, () => optimistic(() => drop('tags', id), ['DELETE', 'tags/' + id], 'Tag deleted')); },
  toggle(k) { const on = !S.settings[k]; optimistic(() => S.settings[k] = on, ['PATCH', 'settings', {[k]: on}], 'Settings saved'); },
  async signOut() { await api('DELETE', 'session'); signedIn = false; go('/login'); },
};
const forms = {
  async login(v) { try { await api('POST', 'session', v); signedIn = true; load(); } catch (e) { Object.assign($('.error'), {hidden: false, textContent: e.message}); } },
  tag: (v, id) => optimistic(() => one('candidates', id).tags.push(+v.tag), ['POST', `candidates/${id}/tags`, v], 'Tag added'),
  note: (v, id) => optimistic(() => S.notes.push({candidate: id, author: S.me.id, text: v.text, date: new Date().toISOString().slice(0, 10)}), ['POST', `candidates/${id}/notes`, v], 'Note added'),
};
function setMenu(b, open) { b.setAttribute('aria-expanded', open); b.nextElementSibling.hidden = !open; }
const closeMenus = () => document.querySelectorAll('[aria-expanded=true]').forEach(b => setMenu(b, false));
addEventListener('click', e => {
  const a = e.target.closest('a[href^="/"]'), b = e.target.closest('[data-act]'), wasOpen = b?.getAttribute('aria-expanded') == 'true';
  closeMenus();
  if (a && !e.ctrlKey && !e.metaKey) { e.preventDefault(); go(a.getAttribute('href')); }
  else if (b?.dataset.act == 'menu') setMenu(b, !wasOpen);
  else if (b) actions[b.dataset.act](b.dataset.id, b.dataset.arg);
});
addEventListener('keydown', e => { if (e.key == 'Escape') closeMenus(); });
addEventListener('submit', e => { const d = e.target.dataset; if (d.form) { e.preventDefault(); forms[d.form](Object.fromEntries(new FormData(e.target)), d.id); } });
addEventListener('input', e => {
  const k = e.target.dataset.param;
  if (!k) return;
  const url = new URL(location);
  if (e.target.value) url.searchParams.set(k, e.target.value); else url.searchParams.delete(k);
  history.replaceState(null, '', url);
  clearTimeout(typing); typing = setTimeout(() => load(true), k == 'q' ? 200 : 0);
});
addEventListener('dragstart', e => e.dataTransfer.setData('text/card', e.target.closest?.('[data-card]')?.dataset.card || ''));
addEventListener('dragover', e => { if (e.target.closest('.column')) e.preventDefault(); });
addEventListener('drop', e => { const col = e.target.closest('.column'), id = e.dataTransfer.getData('text/card'); if (col && id) { e.preventDefault(); actions.move(id, col.dataset.stage); } });
addEventListener('popstate', () => load());
api('GET', 'session').then(r => { signedIn = !!r.me; load(); });
