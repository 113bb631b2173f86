// The one answer that the server has not confirmed. It outlives the page and the login.

const { api, user } = document.getElementById("annotating").dataset;
const KEY = `unsaved ${user} ${api}`;

export const read = () => JSON.parse(localStorage.getItem(KEY));
export const keep = (draft) => localStorage.setItem(KEY, JSON.stringify(draft));
export const forget = () => localStorage.removeItem(KEY);
