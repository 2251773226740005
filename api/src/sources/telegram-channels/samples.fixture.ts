import { DATE } from '#test/fuzz/file-samples.ts';

const preview = `<div class="tgme_widget_message" data-post="kanal_uji/5"><a class="tgme_widget_message_owner_name">Kabar</a>
  <div class="tgme_widget_message_text">kabar<br><a href="https://a.example/">pagi</a></div>
  <a class="tgme_widget_message_date"><time datetime="${DATE}"></time></a></div>`;

export const samples = [preview];
