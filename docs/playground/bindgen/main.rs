//! `playground-bindgen MODULE.wasm FOLDER` writes the module with its JavaScript and TypeScript bindings.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: playground-bindgen MODULE.wasm FOLDER".into()) };
    Ok(Bindgen::new().input_path(module).web(true)?.typescript(true).remove_name_section(true).generate(folder)?)
}
