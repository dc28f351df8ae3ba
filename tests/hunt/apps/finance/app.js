const $ = s => document.querySelector(s);
const esc = s => String(s ?? '').replace(/[&<>"']/g, c => `&#${c.charCodeAt(0)};`);
const money = n => (n / 100).toLocaleString('en-US', {style: 'currency', currency: 'USD'});
const plain = n => n == null ? '' : (n / 100).toFixed(2);
const date = d => new Date(d + 'T12:00').toLocaleDateString('en-US', {month: 'short', day: 'numeric', year: 'numeric'});
const TITLES = {accounts: 'Accounts', transactions: 'Transactions', budgets: 'Budgets', payees: 'Payees', recurring: 'Recurring payments', settings: 'Settings'};
let me, page, data, turn = 0;

async function api(path, method = 'GET', body) {
  const res = await fetch('/api/' + path, {method, headers: {'Content-Type': 'application/json'}, body: body && JSON.stringify(body)});
  const out = await res.json();
  if (!res.ok) throw new Error(out.error);
  return out;
}
function toast(text, kind = '') {
  const el = Object.assign(document.createElement('div'), {className: 'toast ' + kind, textContent: text});
  $('#toasts').append(el);
  setTimeout(() => el.remove(), 5000);
}
const options = (list, value) => list.map(o => { const [v, t] = Array.isArray(o) ? o : [o, o]; return `<option value="${esc(v)}"${v === value ? ' selected' : ''}>${esc(t)}</option>`; }).join('');
const field = (name, label, value, type = 'text') => `<div class="field"><label for="f-${name}">${label}</label>${Array.isArray(type)
  ? `<select id="f-${name}" name="${name}">${options([['', 'Choose…'], ...type], value)}</select>`
  : `<input id="f-${name}" name="${name}" type="${type}" value="${esc(value)}">`}</div>`;
const ERROR = '<p class="error" role="alert" hidden></p>';
const owner = () => me.role === 'Owner';
const button = (act, text, name) => owner() ? `<button type="button" data-act="${act}" ${name ? `aria-label="${text} ${esc(name)}"` : 'class="primary"'}>${text}</button> ` : '';
const editable = (act, text, hint) => owner() ? `<button type="button" class="editable" data-act="${act}" title="${hint}">${esc(text)}</button>` : esc(text);
const badge = s => `<span class="badge ${s}">${s}</span>`;
const stat = (label, n) => `<div class="stat"><span>${label}</span> <strong>${money(n)}</strong></div>`;
const list = (cols, heads, items, cells) => `<div class="list" style="--cols:${cols}"><div class="list-head">${heads.map(h => `<div>${h}</div>`).join('')}</div>${
  items.map(r => `<div class="row" data-id="${r.id}">${cells(r).map((c, i) => `<div class="${!i ? 'title' : heads[i] ? 'cell' : 'actions'}">${c}</div>`).join('')}</div>`).join('') || '<p class="muted">Nothing to show.</p>'}</div>`;
const head = (action = '') => `<div class="bar"><h1>${TITLES[page]}</h1>${action}</div>`;

function wire(form, path, method, message) {
  form.onsubmit = async e => {
    e.preventDefault();
    try { await api(path, method, Object.fromEntries(new FormData(form))); }
    catch (err) { return Object.assign(form.querySelector('.error'), {hidden: false, textContent: err.message}); }
    closeDrawer(); await render();
    if (message) toast(message);
  };
}
function closeDrawer() { $('#overlay').innerHTML = ''; $('#app').inert = false; }
function drawer(title, fields, submit, ...request) {
  $('#overlay').innerHTML = `<div class="scrim" data-act="dismiss"></div><aside class="drawer" role="dialog" aria-modal="true" aria-labelledby="drawer-title"><h2 id="drawer-title">${esc(title)}</h2><form>${fields}${ERROR}<button class="primary">${submit}</button> <button type="button" data-act="dismiss">Cancel</button></form></aside>`;
  $('#app').inert = true;
  wire($('.drawer form'), ...request);
  $('.drawer form').elements[0].focus();
}
function inline(el, name, label, value, r, message) {
  const cell = el.parentNode;
  cell.innerHTML = `<form class="inline"><input name="${name}" aria-label="${esc(label)}" value="${esc(value)}"> <button class="primary">Save</button> <button type="button" data-act="refresh">Cancel</button>${ERROR}</form>`;
  wire(cell.firstChild, `${page}/${r.id}`, 'PATCH', message);
  cell.querySelector('input').select();
}
async function quick(r, method, body, message) {
  try { await api(`${page}/${r.id}`, method, body); await render(); toast(message); } catch (e) { toast(e.message, 'error'); }
}
const target = r => r.id ? [`${page}/${r.id}`, 'PATCH'] : [page, 'POST'];
const ACTIONS = {
  dismiss: closeDrawer, refresh: () => render(),
  signout: async () => { await api('session', 'DELETE'); render(); },
  transfer: () => drawer('Transfer money', field('source', 'From account', '', me.accounts) + field('target', 'To account', '', me.accounts) + field('amount', 'Amount'), 'Transfer', 'transfers', 'POST', 'Transfer complete'),
  close: r => confirm(`Close ${r.name}?`) && quick(r, 'PATCH', {status: 'Closed'}, `${r.name} closed`),
  reopen: r => quick(r, 'PATCH', {status: 'Open'}, `${r.name} reopened`),
  transaction: r => drawer(r.id ? 'Edit transaction' : 'New transaction', field('description', 'Description', r.description) + field('amount', 'Amount', plain(r.amount)) + field('date', 'Date', r.date || new Date().toISOString().slice(0, 10), 'date')
    + field('payee', 'Payee', r.payee, me.payees) + field('category', 'Category', r.category, me.categories) + field('account', 'Account', r.account || me.accounts[0], me.accounts), 'Save', ...target(r), 'Transaction saved'),
  remove: r => drawer(`Delete “${r.name || r.description}”?`, '<p>This cannot be undone.</p>', 'Delete', `${page}/${r.id}`, 'DELETE', `${r.name || r.description} deleted`),
  limit: (r, el) => inline(el, 'limit', `Limit for ${r.name}`, plain(r.limit), r, 'Budget updated'),
  rename: (r, el) => inline(el.closest('.row').querySelector('.title span'), 'name', 'Payee name', r.name, r, 'Payee renamed'),
  payee: () => drawer('New payee', field('name', 'Name') + field('category', 'Default category', '', me.categories) + field('reference', 'Reference'), 'Save', 'payees', 'POST', 'Payee added'),
  recurring: r => drawer(r.id ? 'Edit recurring payment' : 'New recurring payment', field('name', 'Name', r.name) + field('payee', 'Payee', r.payee, me.payees) + field('amount', 'Amount', plain(r.amount))
    + field('frequency', 'Frequency', r.frequency || 'Monthly', ['Weekly', 'Monthly', 'Yearly']) + field('next', 'Next payment', r.next, 'date'), 'Save', ...target(r), 'Recurring payment saved'),
  pause: r => quick(r, 'PATCH', {status: 'Paused'}, `${r.name} paused`),
  resume: r => quick(r, 'PATCH', {status: 'Active'}, `${r.name} resumed`),
};
const VIEWS = {
  accounts: () => head(button('transfer', 'Transfer money')) + stat('Net worth', data.total)
    + list('2fr 1fr 1fr 1fr 1fr', ['Account', 'Type', 'Balance', 'Status', ''], data.items, r => [esc(r.name), r.type, money(r.balance), badge(r.status), r.status === 'Open' ? button('close', 'Close', r.name) : button('reopen', 'Reopen', r.name)])
    + '<h2>Recent transfers</h2>' + list('1fr 2fr 2fr 1fr', ['Date', 'From', 'To', 'Amount'], data.transfers, r => [date(r.date), esc(r.source), esc(r.target), money(r.amount)]),
  transactions: q => head(button('transaction', 'Add transaction'))
    + `<form id="filters" class="bar" role="search"><div><input type="search" name="q" aria-label="Search transactions" placeholder="Search description or payee" size="28" value="${esc(q.get('q'))}"> <button>Search</button></div>
      <div><label for="by-category">Filter by category</label> <select id="by-category" name="category">${options([['', 'All categories'], ...me.categories], q.get('category'))}</select></div>
      <div><label for="sort">Sort by</label> <select id="sort" name="sort">${options([['', 'Newest first'], ['oldest', 'Oldest first'], ['highest', 'Amount, highest first'], ['lowest', 'Amount, lowest first']], q.get('sort'))}</select></div></form>`
    + stat('Total spent', data.total) + list('1.6fr 1.4fr 1fr 1.2fr 1fr .8fr 140px', ['Description', 'Payee', 'Category', 'Account', 'Date', 'Amount', ''], data.items,
      r => [esc(r.description), esc(r.payee), esc(r.category), esc(r.account), date(r.date), money(r.amount), button('transaction', 'Edit', r.description) + button('remove', 'Delete', r.description)]),
  budgets: () => head() + '<p class="muted">December 2026. Select a limit to change it.</p>'
    + list('1fr 2fr 1fr 1fr', ['Budget', 'Limit', 'Spent', 'Remaining'], data.items, r => [esc(r.name), editable('limit', money(r.limit), 'Edit limit'), money(r.spent), money(r.remaining)]),
  payees: () => head(button('payee', 'Add payee')) + list('2fr 1fr 1fr 1fr', ['Name', 'Default category', 'Reference', ''], data.items,
    r => [`<span>${esc(r.name)}</span>`, esc(r.category), esc(r.reference) || '—', button('rename', 'Rename', r.name) + button('remove', 'Delete', r.name)]),
  recurring: () => head(button('recurring', 'Add recurring payment')) + stat('Monthly total', data.total) + '<p class="muted">Payments on hold are left out of the total.</p>'
    + list('1.5fr 1.3fr .8fr .9fr 1.1fr .8fr 230px', ['Name', 'Payee', 'Amount', 'Frequency', 'Next payment', 'Status', ''], data.items, r => [esc(r.name), esc(r.payee), money(r.amount), r.frequency, date(r.next), badge(r.status),
      (r.status === 'Active' ? button('pause', 'Pause', r.name) : button('resume', 'Resume', r.name)) + button('recurring', 'Edit', r.name) + button('remove', 'Delete', r.name)]),
  settings: () => head() + `<form id="settings">${field('household', 'Household name', data.household)}${field('alert', 'Low balance alert', plain(data.alert))}${field('summary', 'Email summary', data.summary, ['Never', 'Weekly', 'Monthly'])}${ERROR}${owner() ? '<button class="primary">Save settings</button>' : ''}</form>`,
};
async function render() {
  const mine = ++turn, [path, query = ''] = location.hash.slice(2).split('?'), name = TITLES[path] ? path : 'accounts';
  const session = await api('session'), loaded = session.name && await api(`${name}?${query}`);
  if (mine !== turn) return;
  [me, page, data] = [session, name, loaded];
  if (!me.name) {
    document.title = 'Sign in · Hearth';
    $('#app').innerHTML = `<main><h1>Sign in to Hearth</h1><form>${field('email', 'Email', '', 'email')}${field('password', 'Password', '', 'password')}${ERROR}<button class="primary">Sign in</button></form></main>`;
    return wire($('form'), 'session', 'POST');
  }
  document.title = TITLES[page] + ' · Hearth';
  $('#app').innerHTML = `<header><strong>Hearth</strong><nav aria-label="Main">${Object.entries(TITLES).map(([k, t]) => `<a href="#/${k}"${k === page ? ' aria-current="page"' : ''}>${t}</a>`).join('')}</nav><span>${esc(me.name)} · ${esc(me.household)}</span><button data-act="signout">Sign out</button></header><main>${VIEWS[page](new URLSearchParams(query))}</main>`;
  if ($('#settings')) wire($('#settings'), 'settings', 'PATCH', 'Settings saved');
  const filters = $('#filters');
  if (filters) {
    filters.onsubmit = e => { e.preventDefault(); location.hash = '#/transactions?' + new URLSearchParams([...new FormData(filters)].filter(p => p[1])); };
    filters.querySelectorAll('select').forEach(s => s.onchange = () => filters.requestSubmit());
  }
}
document.addEventListener('click', e => {
  const el = e.target.closest('[data-act]');
  if (el) ACTIONS[el.dataset.act](data.items?.find(r => r.id == el.closest('.row')?.dataset.id) || {}, el);
});
document.addEventListener('keydown', e => e.key === 'Escape' && closeDrawer());
addEventListener('hashchange', () => { closeDrawer(); render(); });
render();
