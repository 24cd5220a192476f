// The view "Export".
for (const button of byId("export").querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    const said = button.closest("section").querySelector("[role=status]");
    button.ariaDisabled = true;
    tell(`Making the export “${button.dataset.form}”…`);
    try {
      const response = await server.post("export", { ...button.dataset });
      const name = response.headers.get("X-Name");
      offerFile(await response.blob(), name);
      said.textContent = decodeURIComponent(response.headers.get("X-Notes") ?? "");
      forgive("export");
      tell(`Downloaded ${name}.`);
    } catch (error) {
      complain(`Not exported: ${error.message}`, "export");
    }
    button.ariaDisabled = null;
  });
}
