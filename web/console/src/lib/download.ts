/** Saves a reply as a file, under the name that the server gives it. */
export async function download(reply: Promise<Response>) {
  const response = await reply;
  const link = document.createElement("a");
  link.download = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "hansard-export";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
