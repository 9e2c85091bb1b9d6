// A personal link holds its secret after the "#". It is posted, and leaves the address bar.
function signIn() {
  const secret = location.hash.slice(1);
  if (!secret) return;
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("sign-in");
  form.elements.link.value = secret;
  form.submit();
}

addEventListener("hashchange", signIn);
signIn();
