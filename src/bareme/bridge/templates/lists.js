// Runs after the scripts of each of Formgrader's lists, and before they draw their rows.
(() => {
  const VIEWS = "Assignment Notebook Student StudentSubmission StudentSubmittedNotebook Submission SubmittedNotebook";
  const STATES = { unreadable: "unreadable", open: "left open", review: "held for review" };

  function annotate(view) {
    const row = view.model.attributes;
    const cell = view.$el.find(".score, .avg-score");
    if (row.score === null || row.average_score === null) cell.text("no mark").attr("data-order", -1);
    for (const remark of row.remarks || []) cell.append($("<div class='small text-muted'>").text(remark));
    if (STATES[row.state]) view.$el.find(".status .label").attr("class", "label label-danger").text(STATES[row.state]);
  }

  for (const View of VIEWS.split(" ").map((name) => window[`${name}UI`]).filter(Boolean)) {
    const render = View.prototype.render;
    View.prototype.render = function () {
      render.call(this);
      annotate(this);
    };
  }

  $(document).on("show.bs.modal", (event) => {
    $(event.target).find(".timezone, .modal-timezone").closest("td").prev().text("Time zone");
    $(event.target).find("pre").css({ "white-space": "pre-wrap", "word-break": "normal" });
  });

  // nbgrader's buttons report their own failures, but its forms wait for ever.
  $(document).ajaxError((event, answer, request) => {
    if (request.type !== "PUT") return;
    const cause = answer.responseJSON?.message || "The server did not take it.";
    const said = $("<p class='alert alert-danger refusal' role='alert'>").text(`Not saved. ${cause}`);
    const form = $("#edit-assignment-modal, #edit-student-modal");
    if (!form.length) return createModal("error-modal", "Error", said).on("hidden.bs.modal", () => location.reload());
    form.find(".refusal").remove();
    form.find(".modal-body").prepend(said);
    form.find("button.save").text("Save");
  });
})();
