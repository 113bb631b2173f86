// Starts Swagger UI, whose requests use the reader's login.

const domNode = document.getElementById("api-docs");
const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

window.SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // by default it is another site
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = document.body.dataset.csrf;
    return request;
  },
});
