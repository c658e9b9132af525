// A form sent while the server is away would strand the person on the browser's error page, so it waits instead.

document.addEventListener("submit", function (event) {
  if (document.body.classList.contains("offline")) event.preventDefault();
});
