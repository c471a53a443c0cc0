// Say so when a panel's kernel is gone or out of reach. This only listens: it sends the kernel nothing.

function watchKernel(panel, manager, signal) {
  const kernel = manager?.kernel;
  const inNotebook = () => panel.closest(".jp-NotebookPanel, .jp-CodeConsole, .jp-LinkedOutputView");
  const messages = {
    gone: () => `This board is not running. ${inNotebook()
      ? "Its kernel has stopped or restarted. To play again, run its cell."
      : "Reload the page. If that fails, start the program again and open the address that it prints."}`,
    away: () => "This board is not running: the page cannot reach its server. " +
      "If the server has stopped, start it again and open the address that it prints.",
  };
  const notice = Object.assign(document.createElement("div"), { className: "ct-notice", role: "alert" });
  let ended = false, misses = 0;

  const onStatus = (_, status) => (ended ||= ["restarting", "autorestarting", "dead"].includes(status));
  const onMessage = (_, { header }) => (ended ||= header.msg_type === "shutdown_reply"); // another page's doing
  kernel?.statusChanged?.connect(onStatus);
  kernel?.iopubMessage?.connect(onMessage);

  const update = () => {
    const connection = kernel?.connectionStatus ?? "connected";
    const gone = ended || kernel?.isDisposed || manager?.kernel !== kernel || panel.matches(".jupyter-widgets-disconnected");
    misses = connection === "connected" ? 0 : misses + 1;
    if (!gone && connection === "disconnected") kernel.reconnect().catch(() => {}); // Jupyter has given up
    // With the server gone too, running the cells again would not help.
    const away = misses > 3 && !kernel.isDisposed;
    const text = away ? messages.away() : gone ? messages.gone() : "";
    if (text === notice.textContent) return;
    notice.textContent = text;
    text ? panel.append(notice) : notice.remove();
    panel.toggleAttribute("data-stopped", Boolean(text));
    panel.querySelectorAll(".ct-boards, .ct-row").forEach((part) => (part.inert = Boolean(text)));
  };
  const timer = setInterval(update, 500);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.iopubMessage?.disconnect(onMessage);
  });
}
