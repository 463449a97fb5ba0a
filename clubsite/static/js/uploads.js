// Says at once that a file is too large, instead of after sending it.
for (const input of document.querySelectorAll("[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const isTooLarge = [...input.files].some(({ size }) => size > Number(input.dataset.mostBytes));
    input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    if (input.reportValidity() && "sendsItself" in input.dataset) input.form.requestSubmit();
  });
}
