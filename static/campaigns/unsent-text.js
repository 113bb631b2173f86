// A reason or a comment that was not sent is still there after a look at another item.

const box = document.querySelector("textarea[data-keep]");
const key = `unsent ${box.dataset.keep} ${location.pathname}`;

box.value ||= sessionStorage.getItem(key) ?? "";
box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
box.form.addEventListener("formdata", () => sessionStorage.removeItem(key)); // as it is sent
