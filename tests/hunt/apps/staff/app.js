const $ = s => document.querySelector(s);
async function send(url, data) {
  $('#toast').textContent = ''; $('#problem').hidden = true;
  const res = await fetch(url, {method: 'POST', body: new URLSearchParams(data)});
  const out = await res.json();
  if (!res.ok) { $('#problem').textContent = out.error; $('#problem').hidden = false; return null; }
  return out;
}
async function act(url, data, row) {
  const out = await send(url, data);
  if (!out) return;
  if (out.removed === location.pathname) return location.assign('/expenses');
  if (out.local) row.remove();
  else {
    const html = await (await fetch(location.href)).text();
    $('#content').innerHTML = new DOMParser().parseFromString(html, 'text/html').querySelector('#content').innerHTML;
  }
  $('#toast').textContent = out.message;
}
let latest = 0, timer;
async function live(form) {
  const query = new URLSearchParams(new FormData(form)), mine = ++latest;
  const html = await (await fetch(`${form.dataset.live}?${query}`)).text();
  if (mine !== latest) return;
  $('#results').innerHTML = html;
  history.replaceState(null, '', `?${query}`);
}
document.addEventListener('click', ev => {
  const b = ev.target.closest('button');
  if (!b) return;
  if (b.dataset.post && (!b.dataset.confirm || confirm(b.dataset.confirm))) act(b.dataset.post, {}, b.closest('tr'));
  if (b.dataset.reject) { $('#reject').dataset.url = b.dataset.reject; $('#why').value = ''; $('#reject').showModal(); }
  if ('close' in b.dataset) $('#reject').close();
});
document.addEventListener('input', ev => {
  const form = ev.target.form;
  if (!form?.dataset.live) return;
  clearTimeout(timer);
  if (ev.target.tagName === 'SELECT') live(form); else timer = setTimeout(() => live(form), 250);
});
document.addEventListener('submit', async ev => {
  const form = ev.target;
  if (form.dataset.live) { ev.preventDefault(); clearTimeout(timer); live(form); }
  else if (form.dataset.save) {
    ev.preventDefault();
    const out = await send(form.dataset.save, new FormData(form));
    if (out) $('#toast').textContent = out.message;
  } else if (form.closest('#reject')) {
    ev.preventDefault(); $('#reject').close(); act($('#reject').dataset.url, new FormData(form));
  }
});
