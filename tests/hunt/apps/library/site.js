function notify(result) {
  const p = document.createElement("p");
  p.className = result.error ? "error" : "ok";
  p.setAttribute("role", result.error ? "alert" : "status");
  p.textContent = result.error || result.message;
  document.getElementById("notice").replaceChildren(p);
}
async function post(url, body) {
  let result;
  try { result = await (await fetch(url, { method: "POST", body })).json(); }
  catch { result = { error: "Something went wrong. Please try again." }; }
  notify(result);
  return result;
}
document.addEventListener("click", async ({ target }) => {
  if (target.dataset.open) document.getElementById(target.dataset.open).showModal();
  if ("close" in target.dataset) target.closest("dialog").close();
  if (target.dataset.renew) {
    target.disabled = true;
    const result = await post(`/api/loans/${target.dataset.renew}/renew`);
    target.disabled = false;
    if (result.error) return;
    target.closest("tr").querySelector("[data-due]").textContent = result.due;
    target.closest("tr").querySelector("[data-left]").textContent = result.left;
  }
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if ("fetch" in form.dataset) {
    event.preventDefault();
    post(form.action, new URLSearchParams(new FormData(form)));
  }
});
document.querySelectorAll("[role=search] select").forEach((s) => s.addEventListener("change", () => s.form.submit()));
