//! Scenario files: opening them from the picker or a drop.

use js_sys::Uint8Array;
use web_sys::{File, FileList, HtmlInputElement};

use super::file_form::FileForm;
use super::opening::open_file;
use crate::document::with_plain_line_ends;
use crate::web::browser::{dragged_files, read_text, settled};
use crate::web::prelude::*;
use crate::web::session::LIMITS;

#[derive(PartialEq, Properties)]
pub struct FileInletProps {
    /// Clicking this input opens the file picker.
    pub picker: NodeRef,
    pub onproblem: Callback<String>,
}

/// Opens a file that is picked, or dropped anywhere on the page, beside the draft on screen.
#[component]
pub fn FileInlet(props: &FileInletProps) -> Html {
    let hovering = use_state_eq(|| false);
    let (setter, onproblem) = (hovering.setter(), props.onproblem.clone());
    // The editor would paste the file into the scenario on screen.
    use_captured_events(&["dragover", "dragleave", "drop"], move |event| {
        let Some(files) = dragged_files(event) else { return };
        event.prevent_default();
        event.stop_propagation();
        setter.set(event.type_() == "dragover");
        if event.type_() == "drop" {
            open(Some(files), &onproblem);
        }
    });
    let onproblem = props.onproblem.clone();
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        open(input.files(), &onproblem);
        // Otherwise picking the same file again would not count as a change.
        input.set_value("");
    };
    html! {
        <>
            <input type="file" accept=".d3ds,.txt" hidden=true ref={&props.picker} {onchange} />
            if *hovering { <div class="drop-cover">{ site().text("file/drop") }</div> }
        </>
    }
}

fn open(files: Option<FileList>, onproblem: &Callback<String>) {
    let Some((files, file)) = files.and_then(|files| Some((files.length(), files.get(0)?))) else { return };
    if files > 1 {
        return onproblem.emit(site().text("file/one-at-a-time").to_owned());
    }
    let onproblem = onproblem.clone();
    wasm_bindgen_futures::spawn_local(async move {
        match read(&file).await {
            Ok((text, form)) => open_file(text, form).await,
            Err(cause) => onproblem.emit(site().plain("file/failed", &[("name", &file.name()), ("cause", &cause)])),
        }
    });
}

async fn read(file: &File) -> Result<(String, FileForm), String> {
    let limit = LIMITS.text_bytes;
    if file.size() > limit as f64 {
        return Err(site().plain("file/too-large", &[("size", &(limit >> 20))]));
    }
    let bytes = Uint8Array::new(&settled(file.array_buffer()).await?).to_vec();
    let text = read_text(file).await?;
    // Saving a text with replaced bytes would write the damage back.
    let form = FileForm::of(file.name(), &bytes, &text).ok_or(site().text("file/not-text"))?;
    Ok((with_plain_line_ends(text), form))
}
